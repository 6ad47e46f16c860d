/* Changing a task's priority, state and attributes. */

/* Readies a task that is on no wait list, and returns whether it should run in place of the current
 * one. It stands for the endings of five stock functions, which differ only in these two flags. */
static __attribute__((unused)) SHARED bool wake(TCB_t *task, bool from_isr, bool wins_ties) {
  if (from_isr && uxSchedulerSuspended) {
    vListInsertEnd(&xPendingReadyList, &task->xEventListItem);
  } else {
    uxListRemove(&task->xStateListItem);
    make_ready(task);
    if (configUSE_TICKLESS_IDLE)
      prvResetNextTaskUnblockTime();
  }
  if (task->uxPriority + wins_ties <= pxCurrentTCB->uxPriority)
    return false;
  vTaskMissedYield();
  if (configUSE_PREEMPTION && !from_isr && !uxSchedulerSuspended)
    portYIELD_WITHIN_API();
  return true;
}

#if INCLUDE_vTaskPrioritySet
TASK_GATE(void, vTaskPrioritySet, void *handle, UBaseType_t priority) {
  KAGE_REQUIRE(priority < configMAX_PRIORITIES, KAGE_BAD_ARGUMENT, priority);
  vTaskPrioritySet(live_task_or_caller(handle), priority);
}
#endif

#if INCLUDE_vTaskSuspend
TASK_GATE(void, vTaskSuspend, void *handle) {
  vTaskSuspend(stoppable_task(handle));
}

KERNEL_ANY_GATE(BaseType_t, kage_resume, void *handle, BaseType_t from_isr) {
  check_caller(from_isr);
  TCB_t *task = live_task(handle);
  if (!prvTaskIsTaskSuspended(task))
    return pdFALSE;
  if (from_isr) {
    traceTASK_RESUME_FROM_ISR(task);
  } else {
    traceTASK_RESUME(task);
  }
  return wake(task, from_isr, !KAGE_KERNEL_SINCE(10, 6)) && !uxSchedulerSuspended;
}
#endif

#if configUSE_APPLICATION_TASK_TAG
/* Any value will do: only the untrusted half calls a tag, and it checks the label. */
TASK_GATE(void, vTaskSetApplicationTaskTag, void *handle, TaskHookFunction_t tag) {
  live_task_or_caller(handle)->pxTaskTag = tag;
}
#endif

#if configNUM_THREAD_LOCAL_STORAGE_POINTERS
ANY_GATE(void, vTaskSetThreadLocalStoragePointer, void *handle, UBaseType_t index, void *value) {
  KAGE_REQUIRE(index < configNUM_THREAD_LOCAL_STORAGE_POINTERS, KAGE_BAD_ARGUMENT, index);
  live_task_or_caller(handle)->pvThreadLocalStoragePointers[index] = value;
}
#endif

#if configUSE_TRACE_FACILITY
ANY_GATE(void, vTaskSetTaskNumber, void *handle, UBaseType_t number) {
  if (handle != NULL)
    live_task(handle)->uxTaskNumber = number;
}
#endif
