#include "conformance.h"

static TaskHandle_t receiver;
static uint32_t previous;
static BaseType_t woken;

static void actions(void) {
  TaskHandle_t self = xTaskGetCurrentTaskHandle();
  uint32_t value = 0;
  EQUAL(xTaskNotify(self, 0x0f, eSetValueWithoutOverwrite), pdPASS);
  EQUAL(xTaskNotify(self, 0x99, eSetValueWithoutOverwrite), pdFAIL);
  xTaskNotify(self, 0x30, eSetBits);
  xTaskNotify(self, 0, eIncrement);
  xTaskNotifyAndQuery(self, 0x55, eNoAction, &value);
  EQUAL(value, 0x40);
  xTaskNotify(self, 0xff, eSetValueWithOverwrite);
  EQUAL(xTaskNotifyWait(0xff, 0x0f, &value, 10), pdTRUE);
  EQUAL(value, 0xff);
  /* Versions differ on whether a call that doesn't wait clears bits on entry. */
  EQUAL(xTaskNotifyWait(0x10, 0xff, &value, 0), pdFALSE);
  EQUAL(value, value | 0xe0);

  TickType_t start = next_tick();
  BaseType_t notified = xTaskNotifyWait(0x30, 0xff, &value, 5);
  EQUAL((TickType_t)(xTaskGetTickCount() - start), 5);
  EQUAL(notified, pdFALSE);
  EQUAL(value, 0xc0);

  xTaskNotifyGive(self);
  EQUAL(xTaskNotifyStateClear(NULL), pdPASS);
  EQUAL(xTaskNotifyStateClear(NULL), pdFAIL);
#if SINCE(10, 3)
  EQUAL(ulTaskNotifyValueClear(NULL, 0), 0xc1);
#endif
  EQUAL(ulTaskNotifyTake(pdFALSE, 0), 0xc1);
  EQUAL(ulTaskNotifyTake(pdTRUE, 5), 0xc0);
  EQUAL(ulTaskNotifyTake(pdTRUE, 2), 0);

#if SINCE(10, 4)
  xTaskNotifyGiveIndexed(self, 2);
  EQUAL(ulTaskNotifyTakeIndexed(1, pdTRUE, 1), 0);
  EQUAL(ulTaskNotifyValueClearIndexed(NULL, 2, 1), 1);
  EQUAL(xTaskNotifyWaitIndexed(2, 0, 0, NULL, 1), pdTRUE);
#endif
}

static void receive(void *unused) {
  (void)unused;
  for (uint32_t value;;) {
    note((char)('0' + ulTaskNotifyTake(pdTRUE, portMAX_DELAY)));
    note(xTaskNotifyWait(~0u, ~0u, &value, portMAX_DELAY) ? (char)value : '-');
  }
}

static void give(void) {
  vTaskNotifyGiveFromISR(receiver, &woken);
  vTaskNotifyGiveFromISR(receiver, &woken);
  portYIELD_FROM_ISR(woken);
}

static void send(void) {
  woken = pdFALSE;
  xTaskNotifyAndQueryFromISR(receiver, 'i', eSetValueWithOverwrite, &previous, &woken);
  portYIELD_FROM_ISR(woken);
}

static void waking(void) {
  receiver = spawn(receive, HIGH, NULL);
  xTaskNotifyGive(receiver);
  xTaskNotify(receiver, 't', eSetBits);
  in_handler(give);
  in_handler(send);
  ORDER("1t2i");
  TRUE(woken && previous == 0);

  vTaskSuspendAll();
  in_handler(give);
  note('m');
  xTaskResumeAll();
  vTaskSuspend(receiver);
  vTaskResume(receiver);
  ORDER("m2-");
  vTaskDelete(receiver);
}

void check_notifications(void) {
  actions();
  waking();
}
