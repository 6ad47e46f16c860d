/* Priority inheritance. A mutex keeps its holder's handle in untrusted memory. */
#if configUSE_MUTEXES

/* Honest programs delete tasks that hold a mutex, so a dead holder counts as none. */
static SHARED TCB_t *holder_if_live(void *handle) {
  if (handle == NULL)
    return NULL;
  KAGE_REQUIRE(KAGE_IS_ELEMENT(kage_tasks, handle), KAGE_BAD_HANDLE, handle);
  return is_live(handle) ? handle : NULL;
}

KERNEL_TASK_GATE(void *, pvTaskIncrementMutexHeldCount, void) {
  return pvTaskIncrementMutexHeldCount();
}

KERNEL_TASK_GATE(BaseType_t, xTaskPriorityInherit, void *holder) {
  ready_caller();
  return xTaskPriorityInherit(holder_if_live(holder));
}

/* The kernel moves the holder to a ready list, whichever list it is on. */
KERNEL_TASK_GATE(BaseType_t, xTaskPriorityDisinherit, void *holder) {
  KAGE_REQUIRE(holder == NULL || holder == ready_caller(), KAGE_BAD_HANDLE, holder);
  return xTaskPriorityDisinherit(holder);
}

KERNEL_TASK_GATE(void, vTaskPriorityDisinheritAfterTimeout, void *holder, UBaseType_t priority) {
  KAGE_REQUIRE(priority < configMAX_PRIORITIES, KAGE_BAD_ARGUMENT, priority);
  TCB_t *task = holder_if_live(holder);
  if (task == NULL || task->uxMutexesHeld == 0)
    return;
  __attribute__((unused)) UBaseType_t inherited = task->uxPriority;
  vTaskPriorityDisinheritAfterTimeout(task, priority);
  /* Before 11.3 the kernel leaves the old priority marked as ready. */
  taskRESET_READY_PRIORITY(inherited);
}

#endif
