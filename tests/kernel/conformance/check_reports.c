/* What the kernel says about its tasks. */
#include "conformance.h"

static void use_stack(void *bytes) {
  volatile char buffer[600];
  for (size_t i = 0; i < (size_t)bytes; i++)
    buffer[i] = 0;
  (void)buffer;
  for (TickType_t start = xTaskGetTickCount(); (TickType_t)(xTaskGetTickCount() - start) < 30;) {
  }
  vTaskSuspend(NULL);
}

static void one_task(TaskHandle_t busy, TaskHandle_t parked) {
  TaskStatus_t status;
  vTaskGetInfo(busy, &status, pdTRUE, eInvalid);
  TRUE(status.xHandle == busy);
  EQUAL(status.eCurrentState, eSuspended);
  EQUAL(status.uxBasePriority, HIGH);
  TRUE(status.ulRunTimeCounter >= 29 && status.ulRunTimeCounter <= 31);
  TRUE(status.usStackHighWaterMark == uxTaskGetStackHighWaterMark(busy));
  TRUE(status.usStackHighWaterMark > 40 && status.usStackHighWaterMark < 130);
  TRUE(uxTaskGetStackHighWaterMark(parked) > 200);
#if SINCE(10, 2)
  TRUE(uxTaskGetStackHighWaterMark2(busy) == status.usStackHighWaterMark);
#endif
#if SINCE(10, 3)
  TRUE(ulTaskGetIdleRunTimeCounter() > 0);
#endif
#if SINCE(10, 6)
  TRUE(ulTaskGetRunTimeCounter(busy) == status.ulRunTimeCounter);
  TRUE(ulTaskGetRunTimePercent(busy) < 50);
  TRUE(ulTaskGetIdleRunTimePercent() > 0);
#endif
}

static void all_tasks(void) {
  TaskStatus_t all[6];
  uint32_t total;
  int in_state[eInvalid] = {0};
  EQUAL(uxTaskGetSystemState(all, 4, NULL), 0);
  EQUAL(uxTaskGetSystemState(all, COUNT(all), &total), 5);
  for (size_t i = 0; i < 5; i++)
    in_state[all[i].eCurrentState]++;
  EQUAL(in_state[eRunning] + in_state[eReady], 2);
  EQUAL(in_state[eBlocked], 2);
  EQUAL(in_state[eSuspended], 1);
  TRUE(total >= 30);

  static char text[400];
  vTaskList(text);
  TRUE(strstr(text, "busy           \tS\t3\t") && strstr(text, "IDLE           \tR\t0\t"));
  vTaskGetRunTimeStats(text);
  TRUE(strstr(text, "busy") && strstr(text, "%"));
}

void check_reports(void) {
  TaskHandle_t busy, parked = spawn(park, HIGH, NULL);
  xTaskCreate(use_stack, "busy", 256, (void *)600, HIGH, &busy);
  TRUE(xTaskGetHandle("busy") == busy);
  TRUE(xTaskGetHandle("IDLE") == xTaskGetIdleTaskHandle());
  TRUE(xTaskGetHandle("Tmr Svc") == xTimerGetTimerDaemonTaskHandle());
  TRUE(xTaskGetHandle("nobody") == NULL);
  one_task(busy, parked);
  all_tasks();
  vTaskDelete(busy);
  vTaskDelete(parked);
}
