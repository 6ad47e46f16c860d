/* Keeps the trusted code small: one copy of each piece of tasks.c, in its gate or shared. */
#ifndef KAGE_STOCK_SIZE_H
#define KAGE_STOCK_SIZE_H

#define FLAT __attribute__((flatten))
#define SHARED __attribute__((noinline))

SHARED __typeof__(uxListRemove) uxListRemove;
SHARED __typeof__(vListInitialise) vListInitialise;
SHARED __typeof__(vListInsertEnd) vListInsertEnd;
SHARED __typeof__(xTaskIncrementTick) xTaskIncrementTick;
SHARED FLAT __typeof__(xTaskResumeAll) xTaskResumeAll;
SHARED void prvAddCurrentTaskToDelayedList(TickType_t ticks, const BaseType_t may_be_for_ever);
SHARED void prvResetNextTaskUnblockTime(void);

/* With the lists and tables apart, one register and a short offset reach each other variable. */
#define APART(group) __attribute__((section(".bss.kage_" #group)))
extern APART(ready) List_t pxReadyTasksLists[configMAX_PRIORITIES];
extern APART(lists) List_t xDelayedTaskList1, xDelayedTaskList2, xPendingReadyList,
    xSuspendedTaskList, xTasksWaitingTermination;

/* Later kernels paste these two into each caller. */
#undef listINSERT_END
#undef listREMOVE_ITEM
#define listINSERT_END(list, item) vListInsertEnd(list, item)
#define listREMOVE_ITEM(item) (void)uxListRemove(item)

#if !configKAGE_TRUST_TRACE_MACROS
/* These two enclose the text of prvAddTaskToReadyList, and so can turn each use into a call. */
static void make_ready(void *task);
#undef traceMOVED_TASK_TO_READY_STATE
#undef tracePOST_MOVED_TASK_TO_READY_STATE
#define traceMOVED_TASK_TO_READY_STATE(task) if (0) {
#define tracePOST_MOVED_TASK_TO_READY_STATE(task)                                                  \
  }                                                                                                \
  make_ready(task)

/* Nothing else changes the kernel's variables during a gate. kage_scheduler.c ends this. */
#define volatile
#endif

/* Tells the definition from vTaskSuspend's call, so that kage_schedule holds the only copy. */
#define vTaskSwitchContext(parameters) KAGE_SWITCH_##parameters
#define KAGE_SWITCH_void vTaskSwitchContext(void)
#define KAGE_SWITCH_ kage_schedule()

#endif
