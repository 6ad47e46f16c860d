/* Calls that are well formed, but made where or when the kernel takes it that none can be. */
#include "attacks.h"

static void (*volatile in_switch)(void), (*volatile in_idle)(void);

static bool caller_is_off_ready_list(void) {
  static const ListItem_t *volatile item;
  item = STATE_ITEM(xTaskGetCurrentTaskHandle());
  return listGET_LIST_ITEM_VALUE(item) >= 1000;
}

static void delay(void) {
  vTaskDelay(1000);
  succeed_if(caller_is_off_ready_list());
}

CASE(delay_in_handler) {
  in_handler(delay);
}

static void suspend_timer_task(void) {
  vTaskSuspend(xTimerGetTimerDaemonTaskHandle());
  succeed_if(eTaskGetState(xTimerGetTimerDaemonTaskHandle()) == eSuspended);
}

CASE(suspend_in_handler) {
  in_handler(suspend_timer_task);
}

static void notify(void) {
  vTaskNotifyGiveFromISR(victim, NULL);
  succeed_if(BLOCK(victim)->ulDummy18[0] != 0);
}

CASE(notify_above_ceiling) {
  in_urgent_handler(notify);
}

/* The scheduler asks for this in the middle of a switch. */
unsigned long getRunTimeCounterValue(void) {
  if (in_switch != NULL)
    in_switch();
  return 0;
}

CASE(gate_inside_gate) {
  in_switch = notify;
  taskYIELD();
}

/* With PendSV masked the task runs on, and joins a second wait list with the same item. */
CASE(block_twice) {
  EventGroupHandle_t first = xEventGroupCreate(), second = xEventGroupCreate();
  ListItem_t *item = EVENT_ITEM(xTaskGetCurrentTaskHandle());
  __disable_irq();
  xEventGroupWaitBits(first, 1, pdFALSE, pdFALSE, 10);
  List_t *joined = listLIST_ITEM_CONTAINER(item);
  xEventGroupWaitBits(second, 1, pdFALSE, pdFALSE, 10);
  succeed_if(joined->uxNumberOfItems == 1 && listLIST_ITEM_CONTAINER(item) != joined);
}

/* The kernel then counts two tasks to free, and lists one. */
CASE(delete_self_twice) {
  __disable_irq();
  vTaskDelete(NULL);
  vTaskDelete(NULL);
  succeed_if(true);
}

CASE(suspend_idle) {
  vTaskSuspend(xTaskGetIdleTaskHandle());
  succeed_if(eTaskGetState(xTaskGetIdleTaskHandle()) == eSuspended);
}

void vApplicationIdleHook(void) {
  if (in_idle == NULL)
    return;
  __disable_irq();
  in_idle();
}

CASE(block_idle) {
  in_idle = delay;
  vTaskDelay(10);
}

CASE(resume_unsuspended) {
  xTaskResumeAll();
  succeed_if(xTaskGetSchedulerState() == taskSCHEDULER_SUSPENDED);
}

/* By now the kernel has reset the tick count and made a second idle task. */
void vPortSetupTimerInterrupt(void) {
  succeed_if(victim != NULL && xTaskGetTickCount() == 0);
  SysTick_Config(SystemCoreClock / configTICK_RATE_HZ);
}

CASE(start_twice) {
  vTaskDelay(2);
  vTaskStartScheduler();
}
