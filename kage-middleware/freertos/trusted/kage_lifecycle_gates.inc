/* Creating, deleting, starting and switching tasks. */

static bool creation_ended;

/* Slots are taken in turn, so that a stale handle stays invalid for as long as it can. */
static kage_task *free_slot(void) {
  static uint32_t turn;
  for (uint32_t tried = 0; tried < KAGE_MAX_TASKS; tried++) {
    kage_task *slot = &kage_tasks[turn++ % KAGE_MAX_TASKS];
    if (slot->state == KAGE_SLOT_FREE)
      return slot;
  }
  return NULL;
}

static SHARED void release(kage_task *slot) {
  set_regions(slot, NULL);
  kage_context_free(slot->context);
  slot->state = KAGE_SLOT_FREE;
}

/* Each field of the request is read once. The core checks the entry. */
KERNEL_TASK_GATE(kage_task *, kage_create_task, const volatile kage_task_request *request) {
  KAGE_REQUIRE(!creation_ended, KAGE_WRONG_CONTEXT, 0);
  kage_task *slot = free_slot();
  uint32_t words = request->stack_words;
  if (slot == NULL || words - 1 >= UINT32_MAX / sizeof(StackType_t))
    return NULL;
  uint32_t index = kage_context_new(words * sizeof(StackType_t));
  if (index == KAGE_NO_CONTEXT)
    return NULL;
  /* Volatile, or the compiler would bring memset into the trusted code. */
  for (size_t i = 0; i < sizeof slot->block / sizeof(uint32_t); i++)
    ((volatile uint32_t *)&slot->block)[i] = 0;
  portMEMORY_BARRIER();
  slot->belongings = request->belongings;
  slot->context = index;
  slot->state = KAGE_SLOT_LIVE;

  UBaseType_t priority = request->priority;
  if (priority >= configMAX_PRIORITIES)
    priority = configMAX_PRIORITIES - 1;

  /* The kernel fills the stack that it is shown. To keep the gate short it is shown the top two
   * words, and the untrusted half fills the rest. */
  TCB_t *task = (TCB_t *)slot;
  task->pxStack = (StackType_t *)kage_contexts[index].end - 2;
  prvInitialiseNewTask(NULL, request->name, 2, NULL, priority, NULL, task, NULL);
  task->pxStack = (StackType_t *)kage_contexts[index].limit;

  kage_context_prepare(index, request->entry, request->argument, task->pcTaskName);
  prvAddNewTaskToReadyList(task);
  return slot;
}

KERNEL_TASK_GATE(void, kage_end_creation, void) {
  creation_ended = true;
}

#if INCLUDE_vTaskDelete
/* Returns whether the task is gone. One that deletes itself is left for kage_reap_task. */
KERNEL_TASK_GATE(bool, kage_delete_task, void *handle) {
  TCB_t *task = stoppable_task(handle);
  slot_of(task)->state = KAGE_SLOT_DELETED;
  vTaskDelete(task);
  return slot_of(task)->state == KAGE_SLOT_FREE;
}

/* Frees the first deleted task. The caller is a ready task, so it doesn't free its own stack. */
KERNEL_TASK_GATE(void, kage_reap_task, void) {
  ready_caller();
  if (listLIST_IS_EMPTY(&xTasksWaitingTermination))
    return;
  TCB_t *task = listGET_OWNER_OF_HEAD_ENTRY(&xTasksWaitingTermination);
  uxListRemove(&task->xStateListItem);
  uxCurrentNumberOfTasks--;
  uxDeletedTasksWaitingCleanUp--;
  release(slot_of(task));
}
#endif

/* Gives the chosen task what it has beside its context, and returns that. */
KAGE_INLINE uint32_t switch_in(void) {
  const kage_task *slot = slot_of(pxCurrentTCB);
#if KAGE_NEWLIB_REENTRANT
  _impure_ptr = slot->belongings.libc;
#endif
  load_regions(slot);
  return slot->context;
}

SHARED FLAT uint32_t kage_schedule(void) {
  vTaskSwitchContext();
  return switch_in();
}

KERNEL_TASK_GATE(void, kage_start_scheduler, void *idle) {
  KAGE_REQUIRE(!xSchedulerRunning && !uxSchedulerSuspended && is_ready(live_task(idle)),
               KAGE_WRONG_CONTEXT, idle);

  /* HAL_InitTick may have left SysTick above the ceiling. */
  *(volatile uint8_t *)0xe000ed23 = 0xff;
  xIdleTaskHandle = idle;
  xNextTaskUnblockTime = portMAX_DELAY;
  xSchedulerRunning = pdTRUE;

  /* main may have deleted the task that was to run first. */
  if (pxCurrentTCB == NULL)
    pxCurrentTCB = idle;
  if (!is_ready(pxCurrentTCB)) {
    kage_schedule();
  } else {
    traceTASK_SWITCHED_IN();
  }
  kage_start(switch_in());
}
