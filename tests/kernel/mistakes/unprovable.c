#include "main.h"

#include "FreeRTOS.h"
#include "task.h"

#include "kage_secure_api.h"

static void (*volatile hook)(void);

KAGE_SECURE_API(void, mistake, uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t fifth) {
  volatile uint32_t large[200];
  large[a] = b + c + d + fifth;
  vTaskSuspendAll();
  hook();
  large[0] = large[1];
}

void TIM3_IRQHandler(void) {
  kage_call(0, 0, 0, HAL_IncTick);
}
