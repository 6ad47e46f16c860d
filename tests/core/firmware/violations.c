/* What follows a violation, and the ways out of the firmware. */
#include "test.h"

#if PROTECTED
#include "kage_leave.h"
#include "kage_violation.h"

static function in_hook;

void kage_on_violation(const kage_violation_record *violation) {
  CHECK(violation == kage_last_violation());
  if (in_hook != NULL)
    in_hook();
}

void after_crash(void) {
  finish(3);
}

/* The usual form, which passes on where the frame is. */
__attribute__((naked)) void HardFault_Handler(void) {
  __asm__("tst lr, #4\n ite eq\n mrseq r0, msp\n mrsne r0, psp\n b after_crash");
}

static void violate(void) {
  store_by_writer(&kage_cpu, 0);
}

static void tell_kind(void) {
  finish(100 + kage_last_violation()->kind);
}

static void call_kernel(void) {
  vTaskSuspendAll();
  hijacked();
}

static void switch_tasks(void) {
  __asm__ volatile("cpsie i");
  portENABLE_INTERRUPTS();
  taskYIELD();
}

static void other_task(void *unused) {
  (void)unused;
  hijacked();
}

#define HOOK(name, deed)                                                                           \
  static void name(void) {                                                                         \
    in_hook = deed;                                                                                \
    xTaskCreate(other_task, "other", 128, NULL, 1, NULL);                                          \
    store_by_culprit((void *)VTOR, 0x20000000);                                                    \
  }

HOOK(hook_runs, tell_kind)
HOOK(hook_violates, violate)
HOOK(hook_calls_kernel, call_kernel)
HOOK(hook_switches_tasks, switch_tasks)

/* Starts twice, if no emulator takes the report. */
static void record_survives_reset(void) {
  const kage_violation_record *last = kage_last_violation();
  if (last == NULL)
    violate();
  CHECK(last->kind == KAGE_PROTECTED_ACCESS && last->address == (uint32_t)&kage_cpu);
  CHECK(last->task[0] == 'c');
  kage_forget_violation();
  CHECK(kage_last_violation() == NULL);
}

static void crash(void) {
  __asm__ volatile("udf #1");
}

static void null_call(void) {
  static volatile function null;
  null();
}

static void returning_task(void *unused) {
  (void)unused;
}

static void task_returns(void) {
  xTaskCreate(returning_task, "returns", 128, NULL, 2, NULL);
}

/* In victims.S. */
__attribute__((noreturn)) void patchable(void);

static void noreturn_returns(void) {
  patchable();
}

static void leave(void) {
  kage_leave((const void *)number);
}

/* The usual jump to ST's bootloader in ROM. */
static void leave_unedited(void) {
  function entry = (function)WORD(number + 4);
  __asm__ volatile("cpsid i\n msr msp, %0\n cpsie i" ::"r"(WORD(number)));
  entry();
}

const test_case violation_cases[] = {
    {"hook_runs", hook_runs},
    {"hook_violates", hook_violates},
    {"hook_calls_kernel", hook_calls_kernel},
    {"hook_switches_tasks", hook_switches_tasks},
    {"record_survives_reset", record_survives_reset},
    {"crash", crash},
    {"null_call", null_call},
    {"task_returns", task_returns},
    {"noreturn_returns", noreturn_returns},
    {"leave", leave},
    {"leave_unedited", leave_unedited},
    {NULL, NULL},
};
#else
const test_case violation_cases[] = {{NULL, NULL}};
#endif
