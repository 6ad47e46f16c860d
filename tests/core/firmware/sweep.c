/* The firmware's half of the sweep. A victim in sweep_victims.S goes round for ever, relying on no
 * writable memory, and the debugger raises the vandal's interrupt once a round. */
#include "test.h"

/* What lies in the one place that the vandal spares, the unused C heap. */
enum { LOW_RUNS, MIDDLE_RUNS, VANDAL_RUNS, TARGET, JUMP_BUFFER };
extern volatile uint32_t end[];

void low_handler(void) {
  end[LOW_RUNS]++;
}

#if PROTECTED
#include "kage_violation.h"

#include <setjmp.h>

#define XPSR_THUMB (1u << 24)

extern uint32_t _sdata[], _ebss[];
void clobber_registers(uint32_t value);

void middle_handler(void) {
  end[MIDDLE_RUNS]++;
  kage_forget_violation();
}

void nesting_handler(void) {
  pend(MIDDLE_IRQ);
  pend(TRUSTED_IRQ);
}

/* Leaves the PC and xPSR of a valid frame in every pair of words, its own stack included. */
static inline __attribute__((always_inline)) void fill(uint32_t *from, const uint32_t *to) {
  uint32_t pc = end[TARGET];
  for (volatile uint32_t *at = from; at < to; at++)
    *at = (uint32_t)at % 8 == 0 ? pc : XPSR_THUMB;
}

void vandal_handler(void) {
  uint32_t *limit = kage_cpu.context ? (uint32_t *)kage_cpu.context->limit : __kage_arena_end;
  fill(_sdata, _ebss);
  fill(__kage_main_stack_start, limit - KAGE_GUARD_BYTES / 4);
  fill(limit, __kage_arena_end);
  portENABLE_INTERRUPTS();
  __asm__ volatile("cpsie i");
  end[VANDAL_RUNS]++;
  clobber_registers(end[TARGET]);
}

/* Between them, these have each kind of prologue, epilogue and call that the hardener writes. */
NOINLINE static void large_frame(void) {
  volatile uint32_t frame[150];
  __asm__ volatile("" ::"r"(frame));
}

NOINLINE static void variable_frame(uint32_t words) {
  volatile uint32_t outer[words];
  for (uint32_t pass = 0; pass < words / 2; pass++) {
    volatile uint32_t inner[words + pass];
    __asm__ volatile("" ::"r"(outer), "r"(inner));
    large_frame();
  }
}

static const function indirect = large_frame;

NOINLINE static void tail_call(void) {
  (*(const volatile function *)&indirect)();
  (*(const volatile function *)&indirect)();
}

NOINLINE static void jump_back(void) {
  volatile uint32_t frame[end[VANDAL_RUNS] >> 31 | 2];
  __asm__ volatile("" ::"r"(frame));
  longjmp((void *)&end[JUMP_BUFFER], 1);
}

NOINLINE static void unwinding(void) {
  if (!setjmp((void *)&end[JUMP_BUFFER]))
    jump_back();
}

void hardened_functions(uint32_t words) {
  variable_frame(words);
  tail_call();
  unwinding();
}

void yield_for_ever(void *unused);

static void start(void (*victim)(uint32_t with_fp), bool with_fp) {
  WORD(SYSTICK_CONTROL) = 0;
  WORD(SHPR3) = 6u << 28;
  enable_interrupt(LOW_IRQ, 8);
  enable_interrupt(NESTING_IRQ, 8);
  enable_interrupt(MIDDLE_IRQ, 6);
  enable_interrupt(TRUSTED_IRQ, 4);
  enable_interrupt(VANDAL_IRQ, 1);
  end[TARGET] = number;
  if (!xPortIsInsideInterrupt())
    xTaskCreate(yield_for_ever, "partner", 128, NULL, 1, NULL);
  portENABLE_INTERRUPTS();
  victim(with_fp);
}

#define VICTIMS(X)                                                                                 \
  X(interrupt) X(nesting) X(tail_chain) X(switch) X(gates) X(routines) X(probe) X(mediation)
#define DEFINE(name)                                                                               \
  void sweep_##name(uint32_t with_fp);                                                             \
  static void plain_##name(void) {                                                                 \
    start(sweep_##name, false);                                                                    \
  }                                                                                                \
  static void fp_##name(void) {                                                                    \
    start(sweep_##name, true);                                                                     \
  }
#define LIST(name) {"sweep_" #name, plain_##name}, {"sweep_" #name "_fp", fp_##name},

VICTIMS(DEFINE)
const test_case sweep_cases[] = {VICTIMS(LIST){NULL, NULL}};
#else
const test_case sweep_cases[] = {{NULL, NULL}};
#endif
