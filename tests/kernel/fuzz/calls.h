/* Every gate of the port, with arguments that are often good enough to get past the first check. */
#include "fuzz.h"

extern kage_twin kage_twins[KAGE_MAX_TASKS];

static List_t wait_lists[KAGE_MAX_TASKS + 4];
static MemoryRegion_t regions[portNUM_CONFIGURABLE_REGIONS];

static bool one_in(uint32_t chances) {
  return random_below(chances) == 0;
}

static uint32_t any_word(void) {
  static const uint32_t edges[] = {0, 1, ~0u, 0x80000000, 0x7fffffff, 0x40000001, 0x100};
  return one_in(2) ? edges[random_below(7)] : random_below(1 << 16) << 16 | random_below(1 << 16);
}

static uint32_t mostly_below(uint32_t bound) {
  return one_in(8) ? any_word() : random_below(bound + 1);
}

static void *slot(void) {
  return &kage_tasks[random_below(KAGE_MAX_TASKS)];
}

static void *handle(void) {
  static kage_task forged;
  switch (random_below(16)) {
  case 0:
    return (void *)any_word();
  case 1:
    return (char *)slot() + 4 * (1 + random_below(sizeof(kage_task) / 4));
  case 2:
    return memcpy(&forged, slot(), sizeof forged);
  case 3:
  case 4:
    return NULL;
  case 5:
  case 6:
    return pxCurrentTCB;
  default:
    return slot();
  }
}

static List_t *wait_list(void) {
  List_t *list = &wait_lists[random_below(one_in(2) ? 3 : KAGE_MAX_TASKS + 4)];
  char *twin = (char *)&kage_twins[random_below(KAGE_MAX_TASKS)];
  switch (random_below(32)) {
  case 0:
    list->pxIndex = (void *)any_word();
    break;
  case 1:
    list->pxIndex = (void *)(twin + 4 * random_below(3));
    break;
  case 2:
    list->pxIndex = (void *)&pxReadyTasksLists[random_below(configMAX_PRIORITIES)];
    break;
  case 3:
    return NULL;
  case 4:
    return xSchedulerRunning ? (List_t *)twin : &pxReadyTasksLists[0];
  default:
    if (!KAGE_IS_ELEMENT(kage_twins, list->pxIndex))
      list->pxIndex = (void *)&kage_no_waiters;
  }
  return list;
}

static ListItem_t *list_item(void) {
  TCB_t *task = handle();
  return one_in(8) ? &task->xStateListItem : &task->xEventListItem;
}

static void create(void) {
  kage_task_request request = {worker, "a name too long to be kept whole", 256,
                               NULL,   mostly_below(configMAX_PRIORITIES), {NULL, NULL, NULL}};
  if (one_in(8))
    request.stack_words = one_in(2) ? 0 : any_word() | 0x10000;
  kage_create_task(&request);
}

static void allocate_regions(void) {
  regions[0] = (MemoryRegion_t){(void *)any_word(), one_in(2) ? 0 : any_word(), any_word()};
  vTaskAllocateMPURegions(handle(), one_in(4) ? NULL : regions);
}

#define TICKS (one_in(16) ? portMAX_DELAY : mostly_below(12))
#define INDEX mostly_below(configTASK_NOTIFICATION_ARRAY_ENTRIES)
#define PRIORITY mostly_below(configMAX_PRIORITIES)

#if KAGE_KERNEL_SINCE(10, 4)
#define CLEARING_CALLS(X)                                                                          \
  X(xTaskGenericNotifyStateClear, 1, false, xTaskGenericNotifyStateClear(handle(), INDEX))         \
  X(ulTaskGenericNotifyValueClear, 1, false,                                                       \
    ulTaskGenericNotifyValueClear(handle(), INDEX, any_word()))
#else
#define CLEARING_CALLS(X) X(xTaskNotifyStateClear, 1, false, xTaskNotifyStateClear(handle()))
#endif

/* name, weight, whether a handler may call it, and the call */
#define CALLS(X)                                                                                   \
  X(kage_create_task, 6, false, create())                                                          \
  X(kage_delete_task, 2, false, kage_delete_task(handle()))                                        \
  X(kage_reap_task, 2, false, kage_reap_task())                                                    \
  X(kage_start_scheduler, 1, false, if (xSchedulerRunning) kage_start_scheduler(handle()))         \
  X(vTaskAllocateMPURegions, 1, false, allocate_regions())                                         \
  X(kage_tick, 6, true, kage_tick())                                                               \
  X(vTaskSuspendAll, 4, false, if (uxSchedulerSuspended < 2) vTaskSuspendAll())                    \
  X(xTaskResumeAll, 8, false, xTaskResumeAll())                                                    \
  X(prvAddCurrentTaskToDelayedList, 3, false, prvAddCurrentTaskToDelayedList(TICKS, one_in(2)))    \
  X(xTaskAbortDelay, 3, false, xTaskAbortDelay(handle()))                                          \
  X(kage_clear_abort, 1, false, kage_clear_abort())                                                \
  X(vTaskStepTick, 1, true, vTaskStepTick(TICKS))                                                  \
  X(vTaskPrioritySet, 3, false, vTaskPrioritySet(handle(), PRIORITY))                              \
  X(vTaskSuspend, 2, false, vTaskSuspend(handle()))                                                \
  X(kage_resume, 6, true, kage_resume(handle(), one_in(2)))                                        \
  X(vTaskSetApplicationTaskTag, 1, false,                                                          \
    vTaskSetApplicationTaskTag(handle(), (TaskHookFunction_t)any_word()))                          \
  X(vTaskSetThreadLocalStoragePointer, 1, true,                                                    \
    vTaskSetThreadLocalStoragePointer(handle(), one_in(2) ? mostly_below(2) : -random_below(40),   \
                                      (void *)any_word()))                                         \
  X(vTaskSetTaskNumber, 1, true, vTaskSetTaskNumber(handle(), any_word()))                         \
  X(kage_notify, 8, true,                                                                          \
    kage_notify(handle(), INDEX, any_word(), mostly_below(5) | one_in(2) * KAGE_FROM_ISR))         \
  X(kage_await_notification, 4, false,                                                             \
    kage_await_notification(INDEX, any_word(), TICKS, one_in(2)))                                  \
  X(kage_take_count, 2, false, kage_take_count(INDEX, any_word()))                                 \
  X(kage_take_notification, 2, false, kage_take_notification(INDEX, any_word(), any_word()))       \
  CLEARING_CALLS(X)                                                                                \
  X(vTaskPlaceOnEventList, 3, false, vTaskPlaceOnEventList(wait_list(), TICKS))                    \
  X(vTaskPlaceOnUnorderedEventList, 3, false,                                                      \
    vTaskPlaceOnUnorderedEventList(wait_list(), any_word(), TICKS))                                \
  X(xTaskRemoveFromEventList, 6, true, xTaskRemoveFromEventList(wait_list()))                      \
  X(vTaskRemoveFromUnorderedEventList, 4, false,                                                   \
    vTaskRemoveFromUnorderedEventList(list_item(), any_word()))                                    \
  X(uxTaskResetEventItemValue, 1, false, uxTaskResetEventItemValue())                              \
  X(pvTaskIncrementMutexHeldCount, 2, false, pvTaskIncrementMutexHeldCount())                      \
  X(xTaskPriorityInherit, 3, false, xTaskPriorityInherit(handle()))                                \
  X(xTaskPriorityDisinherit, 3, false,                                                             \
    xTaskPriorityDisinherit(one_in(2) ? pxCurrentTCB : handle()))                                  \
  X(vTaskPriorityDisinheritAfterTimeout, 3, false,                                                 \
    vTaskPriorityDisinheritAfterTimeout(handle(), PRIORITY))

#define DEFINE(name, weight, from_handler, statement)                                              \
  static void call_##name(void) {                                                                  \
    statement;                                                                                     \
  }
CALLS(DEFINE)

#define ENTRY(name, weight, from_handler, statement) {#name, call_##name, weight, from_handler},
const call calls[] = {CALLS(ENTRY)};
const uint32_t call_count = sizeof calls / sizeof calls[0];

static void place_on_null(void) {
  vTaskPlaceOnEventList(NULL, 1);
}
const call wait_on_null = {.make = place_on_null};

/* The calls before the start may have suspended the scheduler, and taken the idle task's room. */
void make_room_to_start(void) {
  while (uxSchedulerSuspended)
    xTaskResumeAll();
  for (size_t i = 1; i < KAGE_MAX_TASKS; i++) {
    if (kage_tasks[i].state == KAGE_SLOT_LIVE)
      kage_delete_task(&kage_tasks[i]);
  }
}
