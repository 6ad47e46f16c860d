/* The two ways across the boundary: gates lead into trusted code, and kage_call leads out of it.
 * The checks here are for what comes across. */
#ifndef KAGE_GATE_H
#define KAGE_GATE_H

#include "kage_cpu.h"
#include "kage_violation.h"

/* The scheduler defines this: the BASEPRI under which gates and kage_schedule run. */
extern const uint32_t kage_ceiling;

/* Defines the gate `name`, which runs the trusted function `body` on the shadow stack, with up to
 * four words of arguments and two of result. `body` is global, or static and KAGE_GATE_BODY.
 *
 * A gate is atomic: BASEPRI is at kage_ceiling, and every gate is closed to the handlers above it
 * and to whatever the body calls. A KAGE_TASK_GATE refuses handlers; a KAGE_ANY_GATE does not. */
#define KAGE_GATE(name, body, kind) KAGE_GATE_IN(".kage.gate.", name, body, kind)

/* A gate that only the plan's kernel sources may call. */
#define KAGE_KERNEL_GATE(name, body, kind) KAGE_GATE_IN(".kage.gate.kernel.", name, body, kind)

#define KAGE_GATE_BODY __attribute__((used))

#define KAGE_TASK_GATE "kage_enter_task"
#define KAGE_ANY_GATE "kage_enter_any"

/* clang-format off */
#define KAGE_GATE_IN(prefix, name, body, kind)                \
  __asm__(".pushsection " prefix #name ",\"ax\",%progbits\n"  \
          ".syntax unified\n"                                 \
          ".balign 4\n"                                       \
          ".global " #name "\n"                               \
          ".type " #name ",%function\n"                       \
          ".thumb_func\n"                                     \
          #name ":\n"                                         \
          "  ldr.w ip, 1f\n"                                  \
          "  b.w " kind "\n"                                  \
          "1: .word " #body "\n"                              \
          ".size " #name ", . - " #name "\n"                  \
          ".popsection")
/* clang-format on */

typedef void (*kage_function)(void);

/* Calls the untrusted function(a, b, c) on the data side of the stack, then restores the masks and
 * the callee-saved registers. A `function` that untrusted code supplied needs kage_check_function
 * first. The callee finds every gate closed. */
uint32_t kage_call(uint32_t a, uint32_t b, uint32_t c, kage_function function);

/* Reports a violation against the caller of the gate in progress. */
__attribute__((noreturn)) void kage_refuse(uint32_t kind, uint32_t value);

/* Refuses anything but the start of an address-taken untrusted function. */
void kage_check_function(kage_function function);

/* Whether all of these bytes are RAM that untrusted code may write. */
bool kage_is_untrusted(uint32_t start, uint32_t bytes);

/* Stores through a caller's pointer with the caller's rights: a pointer into protected memory is a
 * KAGE_BAD_POINTER violation. Loads need no check, but must read each value only once. */
KAGE_INLINE void kage_put32(void *to, uint32_t value) {
  __asm__ volatile("strt %1, [%0]" ::"r"(to), "r"(value) : "memory");
}

KAGE_INLINE void kage_put16(void *to, uint16_t value) {
  __asm__ volatile("strht %1, [%0]" ::"r"(to), "r"(value) : "memory");
}

KAGE_INLINE void kage_put8(void *to, uint8_t value) {
  __asm__ volatile("strbt %1, [%0]" ::"r"(to), "r"(value) : "memory");
}

void kage_copy_out(void *to, const void *from, size_t bytes);

#endif
