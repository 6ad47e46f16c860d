/* The notification functions of task.h. Results go to the caller's pointers from here, where a
 * store is hardened like any other. */
#include "kage_port.h"

#if configUSE_TASK_NOTIFICATIONS

#if KAGE_KERNEL_SINCE(10, 4)
#define INDEX_PARAMETER UBaseType_t index,
#define INDEX index
#define NOTIFY_TAKE ulTaskGenericNotifyTake
#define NOTIFY_WAIT xTaskGenericNotifyWait
#define NOTIFY_GIVE_FROM_ISR vTaskGenericNotifyGiveFromISR
#else
#define INDEX_PARAMETER
#define INDEX 0
#define NOTIFY_TAKE ulTaskNotifyTake
#define NOTIFY_WAIT xTaskNotifyWait
#define NOTIFY_GIVE_FROM_ISR vTaskNotifyGiveFromISR
#endif

static portFORCE_INLINE BaseType_t deliver(uint64_t outcome, uint32_t *value, BaseType_t *woken) {
  if (value != NULL)
    *value = (uint32_t)(outcome >> 32);
  if (woken != NULL && (outcome & KAGE_WOKE_HIGHER))
    *woken = pdTRUE;
  return outcome & KAGE_NOTIFIED;
}

BaseType_t xTaskGenericNotify(TaskHandle_t task, INDEX_PARAMETER uint32_t value,
                              eNotifyAction action, uint32_t *previous) {
  return deliver(kage_notify(task, INDEX, value, action), previous, NULL);
}

BaseType_t xTaskGenericNotifyFromISR(TaskHandle_t task, INDEX_PARAMETER uint32_t value,
                                     eNotifyAction action, uint32_t *previous, BaseType_t *woken) {
  return deliver(kage_notify(task, INDEX, value, action | KAGE_FROM_ISR), previous, woken);
}

void NOTIFY_GIVE_FROM_ISR(TaskHandle_t task, INDEX_PARAMETER BaseType_t *woken) {
  deliver(kage_notify(task, INDEX, 0, eIncrement | KAGE_FROM_ISR), NULL, woken);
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
  return deliver(kage_take_notification(INDEX, clear_on_entry, clear_on_exit), value, NULL);
}

#endif
