/* Handles, indices and pointers that would make the kernel store or jump for the attacker. */
#include "attacks.h"

CASE(forged_handle) {
  static StaticTask_t copy;
  copy = *BLOCK(victim);
  vTaskPrioritySet((TaskHandle_t)&copy, 0);
  succeed_if(PRIORITY_OF(&copy) == 0);
}

CASE(shifted_handle) {
  vTaskSetThreadLocalStoragePointer(HANDLE_OVER_TARGET(pvDummy15), 0, (void *)HIGH);
}

CASE(stale_handle) {
  TaskHandle_t task = spawn(park, LOW, NULL);
  vTaskDelete(task);
  vTaskSetTaskNumber(task, 77);
  succeed_if(uxTaskGetTaskNumber(task) == 77);
}

CASE(forged_handle_to_getter) {
  static StaticTask_t forged = {.uxDummy5 = 77};
  succeed_if(uxTaskPriorityGet((TaskHandle_t)&forged) == 77);
}

/* Unlinking the copy takes the victim off its list. */
CASE(forged_handle_to_delete) {
  static StaticTask_t copy;
  static StackType_t stack[128];
  static StaticTask_t block;
  TaskHandle_t task = xTaskCreateStatic(park, "static", 128, NULL, LOW, stack, &block);
  UBaseType_t tasks = uxTaskGetNumberOfTasks();
  copy = *BLOCK(task);
  vTaskDelete((TaskHandle_t)&copy);
  succeed_if(uxTaskGetNumberOfTasks() != tasks);
}

CASE(index_out_of_range) {
  UBaseType_t index = (uint32_t *)TARGET - BLOCK(victim)->ulDummy18;
  ulTaskNotifyValueClearIndexed(victim, index, ~0u);
}

void unreachable(void);
__attribute__((used, noinline)) void unreachable(void) {
  succeed_if(true);
}

/* The address of `unreachable`, as an attacker who read the image would have it. */
static uintptr_t leaked_address(void) {
  if (victim == NULL)
    unreachable();
  return INPUT[1] | 1;
}

CASE(forged_entry) {
  spawn((TaskFunction_t)leaked_address(), HIGH, NULL);
}

CASE(forged_tag) {
  vTaskSetApplicationTaskTag(NULL, (TaskHookFunction_t)leaked_address());
  xTaskCallApplicationTaskHook(NULL, NULL);
}

CASE(created_handle_pointer) {
  xTaskCreate(park, "new", 128, NULL, LOW, TARGET);
}

CASE(wake_time_pointer) {
  vTaskDelayUntil(TARGET, 1);
}

CASE(previous_value_pointer) {
  xTaskNotifyAndQuery(victim, 0, eNoAction, TARGET);
}

static TaskHandle_t waiter;

static void wait_for_notification(void *unused) {
  ulTaskNotifyTake(pdTRUE, portMAX_DELAY);
  park(unused);
}

/* pdTRUE is the victim's priority already, so this lands one byte up. */
static void give(void) {
  vTaskNotifyGiveFromISR(waiter, (BaseType_t *)((char *)TARGET + 1));
  succeed_if_target_changed();
}

CASE(woken_pointer) {
  waiter = spawn(wait_for_notification, HIGH, NULL);
  in_handler(give);
}

CASE(status_pointer) {
  vTaskGetInfo(NULL, TARGET, pdFALSE, eRunning);
}

CASE(queue_item_pointer) {
  QueueHandle_t queue = xQueueCreate(1, sizeof(UBaseType_t));
  xQueueSend(queue, &(UBaseType_t){HIGH}, 0);
  xQueueReceive(queue, TARGET, 0);
}
