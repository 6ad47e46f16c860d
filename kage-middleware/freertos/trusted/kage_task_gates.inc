/* Changing a task's priority, state and attributes. */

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
  TCB_t *task = live_task(handle);
  UBaseType_t suspended = begin_call(from_isr);
  BaseType_t woke = xTaskResumeFromISR(task);
  end_call(from_isr, suspended, woke);
  return woke;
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
