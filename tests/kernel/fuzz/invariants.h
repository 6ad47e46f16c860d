/* What must be true of the scheduler's data between any two gate calls. */
#include "fuzz.h"

#define HOLDS(invariant)                                                                           \
  do {                                                                                             \
    if (!(invariant))                                                                              \
      return #invariant;                                                                           \
  } while (0)

#define SOUND(list, member, counter)                                                               \
  do {                                                                                             \
    const char *fault = unsound(list, offsetof(TCB_t, member));                                    \
    if (fault != NULL)                                                                             \
      return fault;                                                                                \
    counter += (list)->uxNumberOfItems;                                                            \
  } while (0)

#if KAGE_KERNEL_SINCE(11, 0)
#define xIdleTaskHandle xIdleTaskHandles[0]
#endif

static const char *unsound(const List_t *list, size_t member) {
  const ListItem_t *end = listGET_END_MARKER(list), *item = end;
  bool index_found = list->pxIndex == end;
  for (UBaseType_t i = 0; i < list->uxNumberOfItems; i++) {
    HOLDS(item->pxNext->pxPrevious == item);
    item = item->pxNext;
    const kage_task *slot = item->pvOwner;
    HOLDS((const char *)slot + member == (const char *)item);
    HOLDS(KAGE_IS_ELEMENT(kage_tasks, slot) && slot->state != KAGE_SLOT_FREE);
    HOLDS(listIS_CONTAINED_WITHIN(list, item));
    index_found |= list->pxIndex == item;
  }
  HOLDS(item->pxNext == end && end->pxPrevious == item);
  HOLDS(index_found);
  return NULL;
}

static const char *unsound_task(const kage_task *slot) {
  const TCB_t *task = (const TCB_t *)slot;
  const List_t *state = listLIST_ITEM_CONTAINER(&task->xStateListItem);
  const List_t *event = listLIST_ITEM_CONTAINER(&task->xEventListItem);
  bool waits =
      state == &xDelayedTaskList1 || state == &xDelayedTaskList2 || state == &xSuspendedTaskList;
  HOLDS(task->uxPriority < configMAX_PRIORITIES && task->uxBasePriority < configMAX_PRIORITIES);
  if (slot->state == KAGE_SLOT_DELETED)
    HOLDS(state == &xTasksWaitingTermination);
  else
    HOLDS(waits || state == &pxReadyTasksLists[task->uxPriority]);
  HOLDS(event == NULL || waits || event == &xPendingReadyList);
  HOLDS(event != &xPendingReadyList || uxSchedulerSuspended);
  HOLDS(task != xIdleTaskHandle || (slot->state == KAGE_SLOT_LIVE && !waits));
  HOLDS(slot->context < KAGE_MAX_TASKS);
  HOLDS(kage_contexts[slot->context].name == task->pcTaskName);
  HOLDS(kage_contexts[slot->context].limit == (uint32_t)task->pxStack);
  HOLDS(task->pcTaskName[configMAX_TASK_NAME_LEN - 1] == '\0');
  return NULL;
}

const char *broken_invariant(void) {
  UBaseType_t listed = 0, waiting = 0, tasks = 0, contexts = 0, with_event = 0;
  for (UBaseType_t i = 0; i < configMAX_PRIORITIES; i++) {
    SOUND(&pxReadyTasksLists[i], xStateListItem, listed);
    bool empty = listLIST_IS_EMPTY(&pxReadyTasksLists[i]);
    if (configUSE_PORT_OPTIMISED_TASK_SELECTION)
      HOLDS((uxTopReadyPriority >> i & 1) == !empty);
    else
      HOLDS(uxTopReadyPriority < configMAX_PRIORITIES && (empty || i <= uxTopReadyPriority));
  }
  SOUND(&xDelayedTaskList1, xStateListItem, listed);
  SOUND(&xDelayedTaskList2, xStateListItem, listed);
  SOUND(&xSuspendedTaskList, xStateListItem, listed);
  SOUND(&xTasksWaitingTermination, xStateListItem, listed);
  SOUND(&xPendingReadyList, xEventListItem, waiting);

  for (size_t i = 0; i < KAGE_MAX_TASKS; i++) {
    if (kage_twins[i].owner != NULL)
      SOUND(&kage_twins[i].waiters, xEventListItem, waiting);
    contexts += kage_contexts[i].limit != 0;
    if (kage_tasks[i].state == KAGE_SLOT_FREE)
      continue;
    const char *fault = unsound_task(&kage_tasks[i]);
    if (fault != NULL)
      return fault;
    tasks++;
    with_event += listLIST_ITEM_CONTAINER(&((TCB_t *)&kage_tasks[i])->xEventListItem) != NULL;
  }

  HOLDS(uxTopReadyPriority < 1u << configMAX_PRIORITIES);
  HOLDS(listed == tasks && contexts == tasks && uxCurrentNumberOfTasks == tasks);
  HOLDS(waiting == with_event);
  HOLDS(uxDeletedTasksWaitingCleanUp == xTasksWaitingTermination.uxNumberOfItems);
  if (xSchedulerRunning) {
    const kage_task *current = (kage_task *)pxCurrentTCB;
    HOLDS(KAGE_IS_ELEMENT(kage_tasks, current) && current->state != KAGE_SLOT_FREE);
    HOLDS(kage_cpu.context == &kage_contexts[current->context]);
    HOLDS(xNextTaskUnblockTime >= xTickCount);
  }
  return NULL;
}
