/* A second, untrusted copy of the project's tasks.c, in which everything is weak. The trusted copy
 * overrides its variables, and the gates override the functions that change them. What is left only
 * reads: getters, statistics and the idle task. Those cost no gate and add nothing to the trusted
 * base, and one that did write would fault. */

#include "kage_rename.h"

/* kage_getters.c checks the handles of these. */
#define KAGE_UNCHECKED(name) KAGE_RENAME(name, kage_unchecked_##name)
KAGE_UNCHECKED(eTaskGetState)
KAGE_UNCHECKED(pcTaskGetName)
KAGE_UNCHECKED(pvTaskGetThreadLocalStoragePointer)
KAGE_UNCHECKED(ulTaskGetRunTimeCounter)
KAGE_UNCHECKED(ulTaskGetRunTimePercent)
KAGE_UNCHECKED(uxTaskBasePriorityGet)
KAGE_UNCHECKED(uxTaskBasePriorityGetFromISR)
KAGE_UNCHECKED(uxTaskGetStackHighWaterMark)
KAGE_UNCHECKED(uxTaskGetStackHighWaterMark2)
KAGE_UNCHECKED(uxTaskGetTaskNumber)
KAGE_UNCHECKED(uxTaskPriorityGet)
KAGE_UNCHECKED(uxTaskPriorityGetFromISR)
KAGE_UNCHECKED(vTaskGetInfo)
KAGE_UNCHECKED(xTaskCallApplicationTaskHook)
KAGE_UNCHECKED(xTaskGetApplicationTaskTag)
KAGE_UNCHECKED(xTaskGetApplicationTaskTagFromISR)

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kage_kernel.h"

#undef PRIVILEGED_FUNCTION
#define PRIVILEGED_FUNCTION __attribute__((weak))
#include "task.h"
#undef PRIVILEGED_FUNCTION
#define PRIVILEGED_FUNCTION
#include "timers.h"

#if !KAGE_KERNEL_SINCE(10, 4)
#pragma weak xTaskNotifyStateClear
#endif

/* Before 11.1 the kernel walks a list by moving the list's own index. This moves a private one.
 * Walks run with the scheduler suspended, so one is enough. */
static __attribute__((unused)) void *next_owner(const List_t *list) {
  static const ListItem_t *cursor;
  if (cursor == NULL || listLIST_ITEM_CONTAINER(cursor) != list)
    cursor = list->pxIndex;
  cursor = listGET_NEXT(cursor);
  if (cursor == listGET_END_MARKER(list))
    cursor = listGET_HEAD_ENTRY(list);
  return listGET_LIST_ITEM_OWNER(cursor);
}
#undef listGET_OWNER_OF_NEXT_ENTRY
#define listGET_OWNER_OF_NEXT_ENTRY(task, list) ((task) = next_owner(list))

#undef PRIVILEGED_DATA
#define PRIVILEGED_DATA __attribute__((weak))
static portFORCE_INLINE __typeof__(xTaskCheckForTimeOut) check_for_time_out;
#define xTaskCheckForTimeOut check_for_time_out
#define static __attribute__((weak))
#include <../portable/../tasks.c>
#undef static
#undef xTaskCheckForTimeOut

/* The stock function clears this flag itself. */
BaseType_t xTaskCheckForTimeOut(TimeOut_t *const time_out, TickType_t *const ticks) {
#if INCLUDE_xTaskAbortDelay
  if (pxCurrentTCB != NULL && pxCurrentTCB->ucDelayAborted) {
    kage_clear_abort();
    return pdTRUE;
  }
#endif
  return check_for_time_out(time_out, ticks);
}

/* The project's macros may use the control block's fields, which only this file knows. */
void kage_trace_switched_in(void) {
  traceTASK_SWITCHED_IN();
}

void kage_trace_switched_out(void) {
  traceTASK_SWITCHED_OUT();
}

void kage_clean_up(kage_task *task) {
  __attribute__((unused)) TCB_t *block = (TCB_t *)task;
  portCLEAN_UP_TCB(block);
}
