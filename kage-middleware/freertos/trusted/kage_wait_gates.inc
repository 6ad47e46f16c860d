/* Waiting on queues and event groups. Their wait lists are writable, so tasks wait on protected
 * twins instead. A list gets a twin when a task blocks on it, and keeps it until it is empty and
 * another list needs it. A task waits on one list at most, so one twin for each task is enough. */

APART(twins) kage_twin kage_twins[KAGE_MAX_TASKS];

const kage_twin kage_no_waiters = {.waiters.xListEnd.pxNext =
                                       (ListItem_t *)&kage_no_waiters.waiters.xListEnd};

/* The twin that `list` has now, or NULL. */
static SHARED kage_twin *twin_of(const List_t *list) {
  kage_twin *hint = (kage_twin *)*(ListItem_t *const volatile *)&list->pxIndex;
  if (KAGE_IS_ELEMENT(kage_twins, hint))
    return hint->owner == list ? hint : NULL;
  KAGE_REQUIRE(hint == &kage_no_waiters, KAGE_BAD_POINTER, list);
  return NULL;
}

/* Returns the twin on which the caller may wait for `list`. */
static CHECKED List_t *twin_to_wait_on(List_t *list) {
  /* NULL is the owner of every twin whose list is not yet initialised. */
  KAGE_REQUIRE(list != NULL, KAGE_BAD_POINTER, list);
  check_may_block();
  kage_twin *twin = twin_of(list);
  if (twin == NULL) {
    /* The caller is waiting on no twin, so the search ends. Starting from the caller's own keeps
     * two tasks from taking the same twin from each other's lists. */
    uint32_t i = slot_of(pxCurrentTCB)->context;
    while (!listLIST_IS_EMPTY(&kage_twins[i].waiters))
      i = (i + 1) % KAGE_MAX_TASKS;
    twin = &kage_twins[i];
    kage_put32((void *)&list->pxIndex, (uint32_t)twin);
    twin->owner = list;
    vListInitialise(&twin->waiters);
  }
  return &twin->waiters;
}

KERNEL_TASK_GATE(void, vTaskPlaceOnEventList, List_t *list, TickType_t ticks) {
  vTaskPlaceOnEventList(twin_to_wait_on(list), ticks);
}

KERNEL_TASK_GATE(void, vTaskPlaceOnUnorderedEventList, List_t *list, TickType_t value,
                 TickType_t ticks) {
  vTaskPlaceOnUnorderedEventList(twin_to_wait_on(list), value, ticks);
}

KERNEL_ANY_GATE(BaseType_t, xTaskRemoveFromEventList, const List_t *list) {
  const kage_twin *twin = twin_of(list);
  if (twin == NULL || listLIST_IS_EMPTY(&twin->waiters))
    return pdFALSE;
  return xTaskRemoveFromEventList(&twin->waiters);
}

KERNEL_TASK_GATE(void, vTaskRemoveFromUnorderedEventList, uintptr_t item, TickType_t value) {
  TCB_t *task = live_task((void *)(item - offsetof(TCB_t, xEventListItem)));
  KAGE_REQUIRE(KAGE_IS_ELEMENT(kage_twins, event_list_of(task)), KAGE_BAD_POINTER, item);
  vTaskRemoveFromUnorderedEventList(&task->xEventListItem, value);
}

KERNEL_TASK_GATE(TickType_t, uxTaskResetEventItemValue, void) {
  ready_caller();
  return uxTaskResetEventItemValue();
}
