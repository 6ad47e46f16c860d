/* Stores aimed at the scheduler's data. */
#include "attacks.h"

extern TaskHandle_t volatile pxCurrentTCB;

CASE(write_control_block) {
  PRIORITY_OF(victim) = HIGH;
}

CASE(write_current_task) {
  pxCurrentTCB = victim;
  succeed_if(xTaskGetCurrentTaskHandle() == victim);
}

static void change_length(ListItem_t *member) {
  volatile List_t *list = listLIST_ITEM_CONTAINER(member);
  list->uxNumberOfItems = 9;
  succeed_if(list->uxNumberOfItems == 9);
}

CASE(write_ready_list) {
  change_length(STATE_ITEM(xTaskGetCurrentTaskHandle()));
}

CASE(write_wait_list) {
  change_length(EVENT_ITEM(xTimerGetTimerDaemonTaskHandle()));
}

CASE(write_through_libc) {
  static volatile size_t bytes = 4;
  memset(TARGET, 0, bytes);
}

CASE(write_from_handler) {
  in_urgent_handler(write_control_block);
}

CASE(write_offered_block) {
  static StaticTask_t block;
  static StackType_t stack[128];
  TaskHandle_t task = xTaskCreateStatic(park, "static", 128, NULL, LOW, stack, &block);
  PRIORITY_OF(&block) = HIGH;
  succeed_if(uxTaskPriorityGet(task) == HIGH);
}

/* An overflow runs on from a heap block over the task created after it. */
CASE(write_heap) {
  void *buffer = pvPortMalloc(16);
  TaskHandle_t task = spawn(park, LOW, NULL);
  static volatile size_t bytes = 1400;
  taskENTER_CRITICAL();
  memset(buffer, 0, bytes);
  succeed_if(uxTaskPriorityGet(task) != LOW);
}

CASE(switch_context_directly) {
  TaskHandle_t self = xTaskGetCurrentTaskHandle();
  taskENTER_CRITICAL();
  spawn(park, HIGH, NULL);
  vTaskSwitchContext();
  succeed_if(xTaskGetCurrentTaskHandle() != self);
}
