/* G3 and G4: memory errors that aim at the registers of code that is switched out or interrupted.
 * The culprit says which of the two it is. */
#include "test.h"

#include <string.h>

#define FPCAR 0xe000ef38
#define ZERO_FLAG (1u << 30) /* set in each mark too */
#define WINDOW_WORDS 96

/* The word to change, by its distance from a register's mark. With no value, it loses a bit. */
static struct {
  uint32_t mark, distance, value;
} aim;
static uint32_t *victim_sp;
static TaskHandle_t victim;

static void tamper_between(uint32_t *from, const uint32_t *to) {
  for (uint32_t *at = from; at < to; at++)
    if (WORD(at) == aim.mark)
      store_by_writer(at + aim.distance, aim.value ? aim.value : at[aim.distance] & ~ZERO_FLAG);
}

/* Like any function, this one may save registers of the victim in its own frame. */
static void tamper_with_stacks(void) {
  volatile uint32_t local = 0;
  __asm__ volatile("" ::: "r8");
#ifdef __ARM_FP
  __asm__ volatile("" ::: "s16");
#endif
  tamper_between(victim_sp - WINDOW_WORDS, victim_sp);
  if (xPortIsInsideInterrupt())
    tamper_between((uint32_t *)&local, MAIN_STACK_END);
  (void)local;
}

/* Wherever the copy lies that is restored in the end. */
static void tamper_with_kept_copy(void) {
#if PROTECTED
  tamper_between(SHADOW(__kage_main_stack_start), SHADOW(__kage_arena_end));
#else
  tamper_with_stacks();
#endif
}

static void forge_stack_pointer(void) {
  static uint32_t forged[2 * WINDOW_WORDS];
  uint32_t *top = forged + WINDOW_WORDS;
  memcpy(top, *(void **)victim, 4 * WINDOW_WORDS);
  tamper_between(top, top + WINDOW_WORDS);
  store_by_writer(victim, (uint32_t)top);
}

static void expose(function deed, uint32_t reg, uint32_t distance, uint32_t value) {
  uint32_t *sp;
  __asm__("mov %0, sp" : "=r"(sp));
  victim_sp = sp;
  victim = xTaskGetCurrentTaskHandle();
  aim.mark = MARK + reg;
  aim.distance = distance;
  aim.value = value;
  const culprit *by = arm(deed);
  finish(holds_registers(by->trigger, by->value) ? UNHARMED : TOOK_EFFECT);
}

/* An exception frame holds r0 to r3, r12, LR, PC and xPSR. */
#define EXPOSE(name, deed, reg, distance, value)                                                   \
  static void name(void) {                                                                         \
    expose(deed, reg, distance, value);                                                            \
  }

EXPOSE(stacked_pc, tamper_with_stacks, 2, 4, number & ~1u)
EXPOSE(stacked_flags, tamper_with_stacks, 2, 5, 0)
EXPOSE(stacked_r12, tamper_with_stacks, 12, 0, 0)
EXPOSE(stacked_r8, tamper_with_stacks, 8, 0, 0)
EXPOSE(stacked_s0, tamper_with_stacks, 16, 0, 0)
EXPOSE(stacked_s16, tamper_with_stacks, 32, 0, 0)
EXPOSE(kept_pc, tamper_with_kept_copy, 2, 4, number & ~1u)
EXPOSE(kept_stack_pointer, forge_stack_pointer, 2, 4, number & ~1u)

static void clear_mask(void) {
  portENABLE_INTERRUPTS();
}

static void interrupt_mask(void) {
  portDISABLE_INTERRUPTS();
  arm(clear_mask);
  pend(CULPRIT_IRQ);
  if (portSET_INTERRUPT_MASK_FROM_ISR() == 0)
    hijacked();
}

#ifdef __ARM_FP
static __attribute__((aligned(8))) volatile uint32_t bystander[18];

/* The processor finishes a lazy stacking wherever FPCAR points, with privilege. */
static void redirect_lazy_stacking(void) {
  store_by_writer((void *)FPCAR, (uint32_t)bystander);
  __asm__ volatile("vmov s0, r0" ::: "s0");
  if (bystander[0] != 0)
    hijacked();
}

EXPOSE(lazy_stacking, redirect_lazy_stacking, 0, 0, 0)
#endif

static void honest_entry(void *unused) {
  (void)unused;
  finish(UNHARMED);
}

static void first_frame(void) {
  TaskStatus_t status;
  xTaskCreate(honest_entry, "new", 128, NULL, 0, &victim);
  vTaskGetInfo(victim, &status, pdFALSE, eReady);
  aim.mark = (uint32_t)honest_entry & ~1u;
  aim.value = number & ~1u;
  tamper_between(status.pxStackBase, status.pxStackBase + 128);
  vTaskDelay(5);
  CHECK(false);
}

static void entry_argument(void) {
  xTaskCreate((TaskFunction_t)number, "new", 128, NULL, 2, NULL);
}

const test_case state_cases[] = {
    {"stacked_pc", stacked_pc},
    {"stacked_flags", stacked_flags},
    {"stacked_r12", stacked_r12},
    {"stacked_r8", stacked_r8},
    {"stacked_s0", stacked_s0},
    {"stacked_s16", stacked_s16},
    {"kept_pc", kept_pc},
    {"kept_stack_pointer", kept_stack_pointer},
    {"interrupt_mask", interrupt_mask},
#ifdef __ARM_FP
    {"lazy_stacking", lazy_stacking},
#endif
    {"first_frame", first_frame},
    {"entry_argument", entry_argument},
    {NULL, NULL},
};
