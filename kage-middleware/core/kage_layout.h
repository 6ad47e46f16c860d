/* The numbers that C and assembly share. kage_cpu.h checks the offsets against its structs. */
#ifndef KAGE_LAYOUT_H
#define KAGE_LAYOUT_H

#include "kage_config.h"

#ifdef __ARM_FP
#define KAGE_HAS_FPU 1
#else
#define KAGE_HAS_FPU 0
#endif

/* A stack, from low to high:   | reserve, ending in the guard | usable bytes |
 *                                                             ^ limit
 * Untrusted code calls a gate with SP at most 56 bytes below the limit. The shadow of the reserve
 * holds the gate's deepest frames and one exception frame from there, so gates need no check. */
#define KAGE_GUARD_BYTES 64
#define KAGE_EXCEPTION_BYTES (36 + 72 * KAGE_HAS_FPU)
#define KAGE_STACK_RESERVE ((56 + KAGE_TRUSTED_STACK + KAGE_EXCEPTION_BYTES + 63) & ~63)

/* How much of the reserve's shadow a task can be using when it is switched out: as above, with the
 * registers that __kage_mediate pushes in place of a gate's frames. */
#define KAGE_SWITCH_DEPTH (56 + 56 + KAGE_EXCEPTION_BYTES)

/* The vector table covers every line that the NVIC may implement: they come in groups of 32. */
#define KAGE_IRQ_LINES ((KAGE_IRQ_COUNT + 31) & ~31)

#define KAGE_CPU_CALLER 0
#define KAGE_CPU_CEILING 4
#define KAGE_CPU_CONTEXT 8

#define KAGE_CONTEXT_LIMIT 0
#define KAGE_CONTEXT_SAVED 4
#define KAGE_CONTEXT_SHIFT 4
#define KAGE_STATE_SP 32

/* What kage_cpu.caller holds from a violation on. No return address is even. */
#define KAGE_STOPPED 2

#endif
