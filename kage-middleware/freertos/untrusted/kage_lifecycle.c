/* Creates and deletes tasks. The gates provide the control block and the stack. This provides
 * newlib's per-task state, which has to be in untrusted memory. */
#include <string.h>

#include "kage_context.h"
#include "kage_port.h"

#if KAGE_NEWLIB_REENTRANT
#include <reent.h>

/* An application's StaticTask_t has room for the state, as it would on any port. */
static bool acquire(kage_belongings *belongings) {
  struct _reent *libc = (struct _reent *)belongings->offered_block;
#if configSUPPORT_DYNAMIC_ALLOCATION
  if (libc == NULL)
    libc = pvPortMalloc(sizeof *libc);
#endif
  if (libc == NULL)
    return false;
  _REENT_INIT_PTR(libc);
  belongings->libc = libc;
  return true;
}

static void give_back(const kage_belongings *belongings) {
  _reclaim_reent(belongings->libc);
#if configSUPPORT_DYNAMIC_ALLOCATION
  if (belongings->offered_block == NULL)
    vPortFree(belongings->libc);
#endif
}
#else
static bool acquire(kage_belongings *belongings) {
  return (void)belongings, true;
}
static void give_back(const kage_belongings *belongings) {
  (void)belongings;
}
#endif

/* High-water marks count the bytes that still have the kernel's fill. */
static void fill_stack(const kage_task *task) {
  const kage_context *context = &kage_contexts[task->context];
  volatile uint32_t *word = (uint32_t *)context->limit, *end = (uint32_t *)context->end;
  /* A stack's size is a multiple of the guard's. */
  for (; word < end; word += 4)
    word[0] = 0xa5a5a5a5, word[1] = 0xa5a5a5a5, word[2] = 0xa5a5a5a5, word[3] = 0xa5a5a5a5;
}

static __attribute__((cold, noinline)) kage_task *create_task(kage_task_request *request,
                                                              TaskHandle_t *created) {
  /* The stock port too keeps interrupts masked from here until the scheduler starts. */
  if (!xSchedulerRunning)
    portDISABLE_INTERRUPTS();
  if (request->name == NULL)
    request->name = "";
  if (!acquire(&request->belongings))
    return NULL;

  /* The new task must not run before it is complete. */
  vTaskSuspendAll();
  kage_task *task = kage_create_task(request);
  if (task != NULL) {
    fill_stack(task);
    if (created != NULL)
      *created = (TaskHandle_t)task;
  }
  xTaskResumeAll();
  if (task != NULL)
    return task;

  give_back(&request->belongings);
#if configUSE_MALLOC_FAILED_HOOK
  extern void vApplicationMallocFailedHook(void);
  if (request->belongings.offered_block == NULL)
    vApplicationMallocFailedHook();
#endif
  return NULL;
}

#if configSUPPORT_DYNAMIC_ALLOCATION
BaseType_t xTaskCreate(TaskFunction_t entry, const char *const name,
                       const configSTACK_DEPTH_TYPE stack_words, void *const argument,
                       UBaseType_t priority, TaskHandle_t *const created) {
  kage_task_request request = {entry, name, stack_words, argument, priority, {NULL, NULL, NULL}};
  return create_task(&request, created) != NULL ? pdPASS : errCOULD_NOT_ALLOCATE_REQUIRED_MEMORY;
}

BaseType_t xTaskCreateRestricted(const TaskParameters_t *definition, TaskHandle_t *created) {
  kage_task_request request = {definition->pvTaskCode,   definition->pcName,
                               definition->usStackDepth, definition->pvParameters,
                               definition->uxPriority,   {NULL, definition->puxStackBuffer, NULL}};
  vTaskSuspendAll();
  kage_task *task = create_task(&request, created);
  if (task != NULL)
    vTaskAllocateMPURegions((TaskHandle_t)task, definition->xRegions);
  xTaskResumeAll();
  return task != NULL ? pdPASS : errCOULD_NOT_ALLOCATE_REQUIRED_MEMORY;
}
#endif

#if configSUPPORT_STATIC_ALLOCATION
TaskHandle_t xTaskCreateStatic(TaskFunction_t entry, const char *const name,
                               const kage_static_depth stack_words, void *const argument,
                               UBaseType_t priority, StackType_t *const stack,
                               StaticTask_t *const block) {
  configASSERT(stack != NULL && block != NULL);
  if (stack == NULL || block == NULL)
    return NULL;
  kage_task_request request = {entry, name, stack_words, argument, priority, {NULL, stack, block}};
  kage_task *task = create_task(&request, NULL);
  /* This can't fail on other ports, so programs don't look. */
  if (task == NULL)
    KAGE_REPORT(KAGE_NO_ROOM, stack_words * sizeof(StackType_t));
  return (TaskHandle_t)task;
}
#endif

#if INCLUDE_vTaskSuspend
void vTaskResume(TaskHandle_t task) {
  kage_resume(task, pdFALSE);
}

BaseType_t xTaskResumeFromISR(TaskHandle_t task) {
  return kage_resume(task, pdTRUE);
}
#endif

#if INCLUDE_vTaskDelete
extern List_t xTasksWaitingTermination;

void vTaskDelete(TaskHandle_t handle) {
  kage_task *task = handle != NULL ? (kage_task *)handle : pxCurrentTCB;
  if (!KAGE_IS_ELEMENT(kage_tasks, task) || task->state != KAGE_SLOT_LIVE) {
    KAGE_REPORT(KAGE_BAD_HANDLE, task);
  }
  /* Once the slot is free, another task may take it. */
  kage_belongings belongings = task->belongings;
  if (task != pxCurrentTCB)
    kage_clean_up(task);
  if (kage_delete_task(task))
    give_back(&belongings);
}

/* Overrides the function of this name that the idle task calls. */
void prvCheckTasksWaitingTermination(void) {
  const volatile List_t *deleted = &xTasksWaitingTermination;
  while (!listLIST_IS_EMPTY(deleted)) {
    kage_task *task = listGET_OWNER_OF_HEAD_ENTRY(deleted);
    kage_belongings belongings = task->belongings;
    kage_clean_up(task);
    kage_reap_task();
    give_back(&belongings);
  }
}
#endif
