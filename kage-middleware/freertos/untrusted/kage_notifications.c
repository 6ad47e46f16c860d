/* The notification functions of task.h. Results go to the caller's pointers from here, where a
 * store is hardened like any other. */
#include "kage_port.h"

#if configUSE_TASK_NOTIFICATIONS

#if KAGE_KERNEL_SINCE(10, 4)
#define INDEX_PARAMETER UBaseType_t index,
#define INDEX index
#define TRACE(macro) macro(index)
#define NOTIFY_TAKE ulTaskGenericNotifyTake
#define NOTIFY_WAIT xTaskGenericNotifyWait
#define NOTIFY_GIVE_FROM_ISR vTaskGenericNotifyGiveFromISR
#else
#define INDEX_PARAMETER
#define INDEX 0
#define TRACE(macro) macro()
#define NOTIFY_TAKE ulTaskNotifyTake
#define NOTIFY_WAIT xTaskNotifyWait
#define NOTIFY_GIVE_FROM_ISR vTaskNotifyGiveFromISR
#endif

#define VALUE_OF(outcome) ((uint32_t)((outcome) >> 32))

/* Trace macros use the kernel's names for these functions' variables. */
#define TRACE_SEND(macro)                                                                          \
  __attribute__((unused)) TaskHandle_t pxTCB = xTaskToNotify;                                      \
  TRACE(macro)

/* The gate with only its low word, which a task's call returns as it is, and so by a jump. */
BaseType_t notify(void *, UBaseType_t, uint32_t, uint32_t) __asm__("kage_notify");

static __attribute__((noinline)) BaseType_t notify_and_query(void *task, UBaseType_t index,
                                                             uint32_t value, uint32_t action,
                                                             uint32_t *previous) {
  uint64_t outcome = kage_notify(task, index, value, action);
  *previous = VALUE_OF(outcome);
  return outcome & KAGE_NOTIFIED;
}

BaseType_t xTaskGenericNotify(TaskHandle_t xTaskToNotify, INDEX_PARAMETER uint32_t ulValue,
                              eNotifyAction eAction, uint32_t *pulPreviousNotificationValue) {
  TRACE_SEND(traceTASK_NOTIFY);
  if (pulPreviousNotificationValue != NULL)
    return notify_and_query(xTaskToNotify, INDEX, ulValue, eAction, pulPreviousNotificationValue);
  return notify(xTaskToNotify, INDEX, ulValue, eAction);
}

BaseType_t xTaskGenericNotifyFromISR(TaskHandle_t xTaskToNotify, INDEX_PARAMETER uint32_t ulValue,
                                     eNotifyAction eAction, uint32_t *pulPreviousNotificationValue,
                                     BaseType_t *pxHigherPriorityTaskWoken) {
  TRACE_SEND(traceTASK_NOTIFY_FROM_ISR);
  uint64_t outcome = kage_notify(xTaskToNotify, INDEX, ulValue, eAction | KAGE_FROM_ISR);
  if (pulPreviousNotificationValue != NULL)
    *pulPreviousNotificationValue = VALUE_OF(outcome);
  if (pxHigherPriorityTaskWoken != NULL && (outcome & KAGE_WOKE_HIGHER))
    *pxHigherPriorityTaskWoken = pdTRUE;
  return outcome & KAGE_NOTIFIED;
}

void NOTIFY_GIVE_FROM_ISR(TaskHandle_t xTaskToNotify,
                          INDEX_PARAMETER BaseType_t *pxHigherPriorityTaskWoken) {
  TRACE_SEND(traceTASK_NOTIFY_GIVE_FROM_ISR);
  uint64_t outcome = kage_notify(xTaskToNotify, INDEX, 0, eIncrement | KAGE_FROM_ISR);
  if (pxHigherPriorityTaskWoken != NULL && (outcome & KAGE_WOKE_HIGHER))
    *pxHigherPriorityTaskWoken = pdTRUE;
}

/* The barrier lets the switch that the first gate pended happen before the second gate. */
uint32_t NOTIFY_TAKE(INDEX_PARAMETER BaseType_t clear, TickType_t ticks) {
  if (ticks != 0) {
    kage_await_notification(INDEX, 0, ticks, pdTRUE);
    __asm__ volatile("isb");
  }
  return kage_take_count(INDEX, clear);
}

BaseType_t NOTIFY_WAIT(INDEX_PARAMETER uint32_t clear_on_entry, uint32_t clear_on_exit,
                       uint32_t *value, TickType_t ticks) {
  if (ticks != 0) {
    kage_await_notification(INDEX, clear_on_entry, ticks, pdFALSE);
    __asm__ volatile("isb");
    clear_on_entry = 0;
  }
  uint64_t outcome = kage_take_notification(INDEX, clear_on_entry, clear_on_exit);
  if (value != NULL)
    *value = VALUE_OF(outcome);
  return outcome & KAGE_NOTIFIED;
}

#endif
