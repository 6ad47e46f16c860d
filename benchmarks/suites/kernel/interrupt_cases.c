/* Each exception is made pending under PRIMASK, so that its span holds no register write. */
#include "main.h"

#include "kernel.h"

static volatile float sum;

void EXTI0_IRQHandler(void) {}

void EXTI1_IRQHandler(void) {
  bench_end();
}

static void pend(IRQn_Type interrupt) {
  __disable_irq();
  if (interrupt == SysTick_IRQn) {
    SCB->ICSR = SCB_ICSR_PENDSTSET_Msk;
  } else {
    NVIC_EnableIRQ(interrupt);
    NVIC_SetPendingIRQ(interrupt);
  }
}

static void time_round_trip(const char *name, IRQn_Type interrupt) {
  await_tick();
  EACH_ROUND {
    pend(interrupt);
    bench_begin();
    __enable_irq();
    __ISB();
    bench_end();
  }
  bench_report(name);
}

static void time_response(void) {
  await_tick();
  EACH_ROUND {
    pend(EXTI1_IRQn);
    bench_begin();
    __enable_irq();
    __ISB();
  }
  bench_report("response");
}

static void time_with_fp(void *suite) {
  sum += 1;
  time_round_trip("exception-fp", EXTI0_IRQn);
  xTaskNotifyGive(suite);
  vTaskDelete(NULL);
}

void time_interrupts(void) {
  time_round_trip("exception", EXTI0_IRQn);
  time_round_trip("tick", SysTick_IRQn);
  time_response();
  /* A task keeps its FP context for good, so this case has a task of its own. */
  xTaskCreate(time_with_fp, "fp", 384, xTaskGetCurrentTaskHandle(), 1 | portPRIVILEGE_BIT, NULL);
  ulTaskNotifyTake(pdTRUE, portMAX_DELAY);
}
