/* Task notifications. A gate takes four words and can't block halfway, so kage_notifications.c
 * builds the usual functions from these. */
#if configUSE_TASK_NOTIFICATIONS

/* Version 10.4 gave each task an array of notifications, and each function an index. */
#if KAGE_KERNEL_SINCE(10, 4)
#define INDEX checked_index(index),
#define AT(field) field[checked_index(index)]
#define TRACE_BLOCK(macro) macro(index)
#define NOTIFY_TAKE ulTaskGenericNotifyTake
#define NOTIFY_WAIT xTaskGenericNotifyWait

KAGE_INLINE UBaseType_t checked_index(UBaseType_t index) {
  KAGE_REQUIRE(index < configTASK_NOTIFICATION_ARRAY_ENTRIES, KAGE_BAD_ARGUMENT, index);
  return index;
}
#else
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define INDEX
#define AT(field) field
#define TRACE_BLOCK(macro) macro()
#define NOTIFY_TAKE ulTaskNotifyTake
#define NOTIFY_WAIT xTaskNotifyWait
#endif

KAGE_INLINE eNotifyAction checked_action(uint32_t action) {
  KAGE_REQUIRE(action <= eSetValueWithoutOverwrite, KAGE_BAD_ARGUMENT, action);
  return (eNotifyAction)action;
}

KAGE_INLINE uint64_t outcome(uint32_t flags, uint32_t value) {
  return (uint64_t)value << 32 | flags;
}

KERNEL_TASK_GATE(FAST uint64_t, kage_notify, void *handle, UBaseType_t index, uint32_t value,
                 uint32_t action) {
  TCB_t *task = live_task(handle);
  /* The kernel asserts this only after it has moved the task. */
  KAGE_REQUIRE(event_list_of(task) == NULL || task->AT(ucNotifyState) != taskWAITING_NOTIFICATION,
               KAGE_WRONG_CONTEXT, task);
  uint32_t previous;
  BaseType_t done = xTaskGenericNotify(task, INDEX value, checked_action(action), &previous);
  return outcome(done, previous);
}

KERNEL_ANY_GATE(FAST uint64_t, kage_notify_from_isr, void *handle, UBaseType_t index,
                uint32_t value, uint32_t action) {
  uint32_t previous;
  BaseType_t woke = pdFALSE;
  BaseType_t done = xTaskGenericNotifyFromISR(live_task(handle), INDEX value,
                                              checked_action(action), &previous, &woke);
  /* Before 10.1 the kernel does this only for a caller that doesn't ask whom it woke. */
  if (!KAGE_KERNEL_SINCE(10, 1) && woke)
    vTaskMissedYield();
  return outcome(done | woke * KAGE_WOKE_HIGHER, previous);
}

static void block_for_notification(volatile uint8_t *state, TickType_t ticks) {
  check_may_sleep();
  *state = taskWAITING_NOTIFICATION;
  prvAddCurrentTaskToDelayedList(ticks, pdTRUE);
  portYIELD_WITHIN_API();
}

KERNEL_TASK_GATE(void, kage_await_count, UBaseType_t index, TickType_t ticks) {
  TCB_t *task = ready_caller();
  if (task->AT(ulNotifiedValue) != 0)
    return;
  block_for_notification(&task->AT(ucNotifyState), ticks);
  TRACE_BLOCK(traceTASK_NOTIFY_TAKE_BLOCK);
}

KERNEL_TASK_GATE(void, kage_await_notification, UBaseType_t index, uint32_t clear_on_entry,
                 TickType_t ticks) {
  TCB_t *task = ready_caller();
  if (task->AT(ucNotifyState) == taskNOTIFICATION_RECEIVED)
    return;
  block_for_notification(&task->AT(ucNotifyState), ticks);
  task->AT(ulNotifiedValue) &= ~clear_on_entry;
  TRACE_BLOCK(traceTASK_NOTIFY_WAIT_BLOCK);
}

/* With no time to wait, only the second half of each stock function is left. */
KERNEL_TASK_GATE(FAST uint32_t, kage_take_count, UBaseType_t index, BaseType_t clear) {
  ready_caller();
  return NOTIFY_TAKE(INDEX clear, 0);
}

KERNEL_TASK_GATE(FAST uint64_t, kage_take_notification, UBaseType_t index, uint32_t clear_on_entry,
                 uint32_t clear_on_exit) {
  ready_caller();
  uint32_t value;
  BaseType_t notified = NOTIFY_WAIT(INDEX clear_on_entry, clear_on_exit, &value, 0);
  return outcome(notified, value);
}

#if KAGE_KERNEL_SINCE(10, 4)
TASK_GATE(FAST BaseType_t, xTaskGenericNotifyStateClear, void *handle, UBaseType_t index) {
  return xTaskGenericNotifyStateClear(live_task_or_caller(handle), checked_index(index));
}

TASK_GATE(uint32_t, ulTaskGenericNotifyValueClear, void *handle, UBaseType_t index, uint32_t bits) {
  return ulTaskGenericNotifyValueClear(live_task_or_caller(handle), checked_index(index), bits);
}
#else
TASK_GATE(FAST BaseType_t, xTaskNotifyStateClear, void *handle) {
  return xTaskNotifyStateClear(live_task_or_caller(handle));
}

#if KAGE_KERNEL_SINCE(10, 3)
TASK_GATE(uint32_t, ulTaskNotifyValueClear, void *handle, uint32_t bits) {
  return ulTaskNotifyValueClear(live_task_or_caller(handle), bits);
}
#endif
#endif

#endif
