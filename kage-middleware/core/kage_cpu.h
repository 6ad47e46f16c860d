/* The protected state of the core. */
#ifndef KAGE_CPU_H
#define KAGE_CPU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kage_layout.h"

/* What the processor stacks on an exception, FP state apart. */
typedef struct {
  uint32_t r0, r1, r2, r3, r12, lr, pc, xpsr;
} kage_frame;

/* The whole state of a task while it is switched out. */
typedef struct {
  kage_frame frame;
  uint32_t sp; /* where the frame belongs */
  uint32_t r4_to_r11[8];
  uint32_t exc_return;
#if KAGE_HAS_FPU
  uint32_t s16_to_s31[16];
  uint32_t s0_to_fpscr[17];
#endif
} kage_state;

/* A stack, and the task on it. */
typedef struct kage_context {
  uint32_t limit; /* 0 while this slot is free */
  /* At the far end of the reserve's shadow. Only a gate's body gets that deep, and no task is
   * switched out inside one. */
  kage_state *saved;
  uint32_t end;
  const char *name;
} kage_context;

typedef struct {
  uint32_t caller;       /* where the gate in progress returns to; the gates are open while 0 */
  uint32_t ceiling;      /* kage_ceiling, within the gates' reach */
  kage_context *context; /* the running one; NULL until kage_start */
} kage_cpu_state;

extern kage_cpu_state kage_cpu;

_Static_assert(offsetof(kage_cpu_state, context) == KAGE_CPU_CONTEXT, "layout");
_Static_assert(offsetof(kage_cpu_state, ceiling) == KAGE_CPU_CEILING, "layout");
_Static_assert(offsetof(kage_cpu_state, caller) == KAGE_CPU_CALLER, "layout");
_Static_assert(offsetof(kage_context, limit) == KAGE_CONTEXT_LIMIT, "layout");
_Static_assert(offsetof(kage_context, saved) == KAGE_CONTEXT_SAVED, "layout");
_Static_assert(sizeof(kage_context) == 1 << KAGE_CONTEXT_SHIFT, "layout");
_Static_assert(offsetof(kage_state, frame) == 0, "layout");
_Static_assert(offsetof(kage_state, sp) == KAGE_STATE_SP, "layout");
_Static_assert(KAGE_SWITCH_DEPTH + sizeof(kage_state) <= KAGE_STACK_RESERVE, "room for the state");

#define KAGE_INLINE static inline __attribute__((always_inline))

/* The number of the exception being handled, or 0 in thread mode. */
KAGE_INLINE uint32_t kage_exception_number(void) {
  uint32_t ipsr;
  __asm__("mrs %0, ipsr" : "=r"(ipsr));
  return ipsr;
}

/* Masks every interrupt, and returns what kage_unmask needs. */
KAGE_INLINE uint32_t kage_mask(void) {
  uint32_t found;
  __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(found)::"memory");
  return found;
}

KAGE_INLINE void kage_unmask(uint32_t found) {
  __asm__ volatile("msr primask, %0" ::"r"(found) : "memory");
}

/* Whether the `size` bytes at `base` hold all the `bytes` at `start`. No sum here can wrap. */
KAGE_INLINE bool kage_range_holds(uint32_t base, uint32_t size, uint32_t start, uint32_t bytes) {
  return start - base < size && bytes <= size - (start - base);
}

KAGE_INLINE bool kage_ranges_meet(uint32_t base, uint32_t size, uint32_t start, uint32_t bytes) {
  return start - base < size || base - start < bytes;
}

#endif
