/* The core's protected state, and the lock that trusted code holds while its data is unsound. */
#ifndef KAGE_CPU_H
#define KAGE_CPU_H

#include <stddef.h>
#include <stdint.h>

#include "kage_layout.h"

/* What the processor stacks on an exception, FP state apart. */
typedef struct {
  uint32_t r0, r1, r2, r3, r12, lr, pc, xpsr;
} kage_frame;

/* A stack, and the whole state of the task on it while that task is switched out. */
typedef struct kage_context {
  uint32_t limit; /* 0 while this slot is free */
  kage_frame frame;
  uint32_t sp; /* where the frame belongs */
  uint32_t r4_to_r11[8];
  uint32_t exc_return;
#if KAGE_HAS_FPU
  uint32_t s16_to_s31[16];
  uint32_t s0_to_fpscr[17];
#endif
  uint32_t end;
  const char *name;
} kage_context;

typedef struct {
  volatile uint32_t locks; /* gates and the context switch refuse to run unless this is 0 */
  kage_context *context;   /* the running one; NULL until kage_start */
  uint32_t ceiling;        /* BASEPRI during kage_schedule */
  uint32_t caller;         /* the return address of the latest gate call, for the record */
} kage_cpu_state;

extern kage_cpu_state kage_cpu;

_Static_assert(offsetof(kage_cpu_state, locks) == KAGE_CPU_LOCKS, "layout");
_Static_assert(offsetof(kage_cpu_state, context) == KAGE_CPU_CONTEXT, "layout");
_Static_assert(offsetof(kage_cpu_state, ceiling) == KAGE_CPU_CEILING, "layout");
_Static_assert(offsetof(kage_cpu_state, caller) == KAGE_CPU_CALLER, "layout");
_Static_assert(offsetof(kage_context, limit) == KAGE_CONTEXT_LIMIT, "layout");
_Static_assert(offsetof(kage_context, frame) == KAGE_CONTEXT_FRAME, "layout");
_Static_assert(offsetof(kage_context, sp) == KAGE_CONTEXT_REGISTERS, "layout");
_Static_assert(offsetof(kage_context, exc_return) + 4 == KAGE_CONTEXT_FP, "layout");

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

/* Masks interrupts up to `ceiling`, a BASEPRI value, and closes the gates to the handlers above
 * it. Locks nest. Returns what kage_unlock needs. */
KAGE_INLINE uint32_t kage_lock(uint32_t ceiling) {
  uint32_t found;
  __asm__ volatile("mrs %0, basepri" : "=r"(found));
#if KAGE_CORTEX_M == 7
  /* Erratum 837070: on r0p1 a raised BASEPRI lets one more interrupt in, unless PRIMASK is set. */
  uint32_t primask = kage_mask();
#endif
  __asm__ volatile("msr basepri_max, %0" ::"r"(ceiling) : "memory");
#if KAGE_CORTEX_M == 7
  kage_unmask(primask);
#endif
  kage_cpu.locks++;
  __asm__ volatile("" ::: "memory");
  return found;
}

KAGE_INLINE void kage_unlock(uint32_t found) {
  __asm__ volatile("" ::: "memory");
  kage_cpu.locks--;
  __asm__ volatile("msr basepri, %0" ::"r"(found) : "memory");
}

#endif
