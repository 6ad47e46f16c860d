#include "conformance.h"

static SemaphoreHandle_t mutex;

static void take_and_give(void *ticks) {
  bool taken = xSemaphoreTake(mutex, (TickType_t)(uintptr_t)ticks);
  note(taken ? 't' : 'f');
  if (taken)
    xSemaphoreGive(mutex);
  vTaskDelete(NULL);
}

static void inheritance(void) {
  xSemaphoreTake(mutex, 0);
  TRUE(xSemaphoreGetMutexHolder(mutex) == xTaskGetCurrentTaskHandle());
  spawn(take_and_give, HIGH, (void *)1000);
  EQUAL(uxTaskPriorityGet(NULL), HIGH);
  spawn(take_and_give, HIGHER, (void *)50);
  EQUAL(uxTaskPriorityGet(NULL), HIGHER);
#if SINCE(11, 0)
  EQUAL(uxTaskBasePriorityGet(NULL), MAIN);
#endif
  vTaskDelay(60);
  EQUAL(uxTaskPriorityGet(NULL), HIGH);
  note('g');
  xSemaphoreGive(mutex);
  ORDER("fgt");
  EQUAL(uxTaskPriorityGet(NULL), MAIN);
}

static void recursion(void) {
  SemaphoreHandle_t recursive = xSemaphoreCreateRecursiveMutex();
  TRUE(xSemaphoreTakeRecursive(recursive, 0) && xSemaphoreTakeRecursive(recursive, 0));
  TRUE(xSemaphoreGiveRecursive(recursive) && xSemaphoreGiveRecursive(recursive));
  EQUAL(xSemaphoreGiveRecursive(recursive), pdFAIL);
  vSemaphoreDelete(recursive);
}

static void take_and_park(void *unused) {
  xSemaphoreTake(mutex, 0);
  park(unused);
}

static void deleted_holder(void) {
  static StaticTask_t block;
  static StackType_t stack[128];
  vTaskDelete(xTaskCreateStatic(take_and_park, "holder", 128, NULL, HIGH, stack, &block));
  spawn(take_and_give, HIGHER, (void *)2);
  vTaskDelay(3);
  ORDER("f");
}

void check_mutexes(void) {
  mutex = xSemaphoreCreateMutex();
  inheritance();
  recursion();
  deleted_holder();
  vSemaphoreDelete(mutex);
}
