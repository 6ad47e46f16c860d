/* Delays, time-outs, time slicing and the hooks. */
#include "conformance.h"

static TaskHandle_t waiter;
static volatile TickType_t seen_in_handler;

static void read_ticks(void) {
  seen_in_handler = xTaskGetTickCountFromISR();
}

static void delays(void) {
  uint32_t idle_before = idle_calls;
  TickType_t start = next_tick();
  vTaskDelay(0);
  vTaskDelay(500);
  in_handler(read_ticks);
  EQUAL((TickType_t)(seen_in_handler - start), 500);
  TRUE(idle_calls > idle_before);

  TickType_t wake = start = next_tick();
  vTaskDelay(3);
  vTaskDelayUntil(&wake, 10);
  vTaskDelayUntil(&wake, 10);
  EQUAL((TickType_t)(xTaskGetTickCount() - start), 20);
  EQUAL((TickType_t)(wake - start), 20);
#if SINCE(10, 4)
  vTaskDelay(5);
  EQUAL(xTaskDelayUntil(&wake, 2), pdFALSE);
  EQUAL(xTaskDelayUntil(&wake, 20), pdTRUE);
#endif
#if SINCE(10, 3)
  start = next_tick();
  xTaskCatchUpTicks(40);
  EQUAL((TickType_t)(xTaskGetTickCount() - start), 40);
#endif
}

static void time_outs(void) {
  TimeOut_t time_out;
  TickType_t left = 10;
  next_tick();
  vTaskSetTimeOutState(&time_out);
  vTaskDelay(4);
  EQUAL(xTaskCheckForTimeOut(&time_out, &left), pdFALSE);
  EQUAL(left, 6);
  vTaskDelay(6);
  EQUAL(xTaskCheckForTimeOut(&time_out, &left), pdTRUE);
}

static void wait_in_vain(void *semaphore) {
  vTaskDelay(1000);
  note('d');
  note(xSemaphoreTake(semaphore, portMAX_DELAY) ? 't' : 'f');
  note(xSemaphoreTake(semaphore, portMAX_DELAY) ? 't' : 'f');
  vTaskDelete(NULL);
}

static void aborts(void) {
  SemaphoreHandle_t semaphore = xSemaphoreCreateBinary();
  waiter = spawn(wait_in_vain, HIGH, semaphore);
  EQUAL(eTaskGetState(waiter), eBlocked);
  EQUAL(xTaskAbortDelay(waiter), pdPASS);
  EQUAL(xTaskAbortDelay(waiter), pdPASS);
  EQUAL(xTaskAbortDelay(xTaskGetCurrentTaskHandle()), pdFAIL);
  xSemaphoreGive(semaphore);
  ORDER("dft");
  vSemaphoreDelete(semaphore);
}

/* The sum survives each preemption only if the floating-point registers do. */
static void count_for_ever(void *counter) {
  for (float sum = 0;; sum += 1) {
    configASSERT(sum == (float)*(volatile uint32_t *)counter);
    ++*(volatile uint32_t *)counter;
  }
}

static void time_slices(void) {
  static uint32_t counts[2];
  TaskHandle_t first = spawn(count_for_ever, LOW, &counts[0]);
  TaskHandle_t second = spawn(count_for_ever, LOW, &counts[1]);
  vTaskDelay(6);
  vTaskDelete(first);
  vTaskDelete(second);
  TRUE(counts[0] > 0 && counts[1] > 0);
}

static void notify_once(void) {
  on_tick = NULL;
  vTaskNotifyGiveFromISR(waiter, NULL);
}

static void hooks(void) {
  waiter = xTaskGetCurrentTaskHandle();
  TickType_t start = next_tick();
  uint32_t before = switches_in;
  on_tick = notify_once;
  EQUAL(ulTaskNotifyTake(pdTRUE, 1), 1);
  TRUE(xTaskGetTickCount() != start);
  TRUE(switches_in >= before + 2);
}

void check_time(void) {
  delays();
  time_outs();
  aborts();
  time_slices();
  hooks();
}
