#include "support.h"

static void (*volatile handler_work)(void);
static test_case chosen;

void offer_case(test_case offered) {
  if ((uintptr_t)offered == (INPUT[0] | 1))
    chosen = offered;
}

test_case chosen_case(void) {
  return chosen;
}

TaskHandle_t spawn(TaskFunction_t entry, UBaseType_t priority, void *argument) {
  TaskHandle_t task = NULL;
  BaseType_t created = xTaskCreate(entry, "helper", 256, argument, priority, &task);
  configASSERT(created == pdPASS);
  return task;
}

void park(void *unused) {
  (void)unused;
  for (;;)
    vTaskDelay(30000);
}

void TIM7_IRQHandler(void) {
  handler_work();
}

static void interrupt(void (*work)(void), uint32_t priority) {
  handler_work = work;
  NVIC_SetPriority(TIM7_IRQn, priority);
  NVIC_EnableIRQ(TIM7_IRQn);
  NVIC_SetPendingIRQ(TIM7_IRQn);
  __DSB();
  __ISB();
}

void in_handler(void (*work)(void)) {
  interrupt(work, configLIBRARY_MAX_SYSCALL_INTERRUPT_PRIORITY);
}

void in_urgent_handler(void (*work)(void)) {
  interrupt(work, 1);
}
