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

KAGE_INLINE uint64_t outcome(uint32_t flags, uint32_t value) {
  return (uint64_t)value << 32 | flags;
}

/* One gate for the three stock functions, at a third of their size. */
KERNEL_ANY_GATE(uint64_t, kage_notify, TCB_t *task, UBaseType_t index, uint32_t value,
                uint32_t request) {
  bool from_isr = request & KAGE_FROM_ISR;
  check_handle(task);
  check_caller(from_isr);
  uint32_t previous = task->AT(ulNotifiedValue), action = request & ~KAGE_FROM_ISR;
  uint8_t state = task->AT(ucNotifyState);
  if (action == eIncrement)
    value = previous + 1;
  else if (action == eNoAction)
    value = previous;
  else if (action == eSetBits)
    value |= previous;
  else if (action == eSetValueWithoutOverwrite && state == taskNOTIFICATION_RECEIVED)
    return outcome(0, previous);
  else
    KAGE_REQUIRE(action <= eSetValueWithoutOverwrite, KAGE_BAD_ARGUMENT, action);

  bool waits = state == taskWAITING_NOTIFICATION;
  KAGE_REQUIRE(!waits || event_list_of(task) == NULL, KAGE_WRONG_CONTEXT, task);
  task->AT(ulNotifiedValue) = value;
  task->AT(ucNotifyState) = taskNOTIFICATION_RECEIVED;
  bool woke = waits && wake(task, from_isr, false) && from_isr;
  return outcome(KAGE_NOTIFIED | woke * KAGE_WOKE_HIGHER, previous);
}

/* The first half of a wait, which is for a count or else for any notification. */
KERNEL_TASK_GATE(void, kage_await_notification, UBaseType_t index, uint32_t clear_on_entry,
                 TickType_t ticks, BaseType_t for_count) {
  TCB_t *task = ready_caller();
  if (for_count ? task->AT(ulNotifiedValue) != 0
                : task->AT(ucNotifyState) == taskNOTIFICATION_RECEIVED)
    return;
  check_may_block();
  KAGE_REQUIRE(!uxSchedulerSuspended, KAGE_WRONG_CONTEXT, uxSchedulerSuspended);
  task->AT(ulNotifiedValue) &= ~clear_on_entry;
  task->AT(ucNotifyState) = taskWAITING_NOTIFICATION;
  if (for_count) {
    TRACE_BLOCK(traceTASK_NOTIFY_TAKE_BLOCK);
  } else {
    TRACE_BLOCK(traceTASK_NOTIFY_WAIT_BLOCK);
  }
  prvAddCurrentTaskToDelayedList(ticks, pdTRUE);
  portYIELD_WITHIN_API();
}

/* With no time to wait, only the second half of each stock function is left. */
KERNEL_TASK_GATE(uint32_t, kage_take_count, UBaseType_t index, BaseType_t clear) {
  ready_caller();
  return NOTIFY_TAKE(INDEX clear, 0);
}

KERNEL_TASK_GATE(uint64_t, kage_take_notification, UBaseType_t index, uint32_t clear_on_entry,
                 uint32_t clear_on_exit) {
  ready_caller();
  uint32_t value;
  BaseType_t notified = NOTIFY_WAIT(INDEX clear_on_entry, clear_on_exit, &value, 0);
  return outcome(notified, value);
}

#if KAGE_KERNEL_SINCE(10, 4)
TASK_GATE(BaseType_t, xTaskGenericNotifyStateClear, void *handle, UBaseType_t index) {
  return xTaskGenericNotifyStateClear(live_task_or_caller(handle), checked_index(index));
}

TASK_GATE(uint32_t, ulTaskGenericNotifyValueClear, void *handle, UBaseType_t index, uint32_t bits) {
  return ulTaskGenericNotifyValueClear(live_task_or_caller(handle), checked_index(index), bits);
}
#else
TASK_GATE(BaseType_t, xTaskNotifyStateClear, void *handle) {
  return xTaskNotifyStateClear(live_task_or_caller(handle));
}

#if KAGE_KERNEL_SINCE(10, 3)
TASK_GATE(uint32_t, ulTaskNotifyValueClear, void *handle, uint32_t bits) {
  return ulTaskNotifyValueClear(live_task_or_caller(handle), bits);
}
#endif
#endif

#endif
