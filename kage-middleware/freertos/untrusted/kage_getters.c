/* The functions of task.h that only read a task. A forged handle could do no harm here, but is
 * reported like any other. A stale one passes, since programs ask whether a task is deleted. */
#include "kage_port.h"

#define CHECK(handle)                                                                              \
  do {                                                                                             \
    if ((handle) != NULL && !KAGE_IS_ELEMENT(kage_tasks, handle))                                  \
      KAGE_REPORT(KAGE_BAD_HANDLE, handle);                                                        \
  } while (0)

#define GETTER(type, name)                                                                         \
  extern __typeof__(name) kage_unchecked_##name;                                                   \
  type name(TaskHandle_t task) {                                                                   \
    CHECK(task);                                                                                   \
    return kage_unchecked_##name(task);                                                            \
  }

GETTER(char *, pcTaskGetName)

#if INCLUDE_eTaskGetState || configUSE_TRACE_FACILITY
GETTER(eTaskState, eTaskGetState)
#endif

#if INCLUDE_uxTaskPriorityGet
GETTER(UBaseType_t, uxTaskPriorityGet)
GETTER(UBaseType_t, uxTaskPriorityGetFromISR)
#endif

#if INCLUDE_uxTaskPriorityGet && configUSE_MUTEXES && KAGE_KERNEL_SINCE(11, 0)
GETTER(UBaseType_t, uxTaskBasePriorityGet)
GETTER(UBaseType_t, uxTaskBasePriorityGetFromISR)
#endif

#if INCLUDE_uxTaskGetStackHighWaterMark
GETTER(UBaseType_t, uxTaskGetStackHighWaterMark)
#endif

#if KAGE_KERNEL_SINCE(10, 2) && INCLUDE_uxTaskGetStackHighWaterMark2
GETTER(configSTACK_DEPTH_TYPE, uxTaskGetStackHighWaterMark2)
#endif

#if KAGE_KERNEL_SINCE(10, 6) && configGENERATE_RUN_TIME_STATS
GETTER(configRUN_TIME_COUNTER_TYPE, ulTaskGetRunTimeCounter)
GETTER(configRUN_TIME_COUNTER_TYPE, ulTaskGetRunTimePercent)
#endif

#if configUSE_TRACE_FACILITY
GETTER(UBaseType_t, uxTaskGetTaskNumber)

extern __typeof__(vTaskGetInfo) kage_unchecked_vTaskGetInfo;
void vTaskGetInfo(TaskHandle_t task, TaskStatus_t *status, BaseType_t measure, eTaskState state) {
  CHECK(task);
  kage_unchecked_vTaskGetInfo(task, status, measure, state);
}
#endif

#if configUSE_APPLICATION_TASK_TAG
GETTER(TaskHookFunction_t, xTaskGetApplicationTaskTag)
#if KAGE_KERNEL_SINCE(10, 2)
GETTER(TaskHookFunction_t, xTaskGetApplicationTaskTagFromISR)
#endif

extern __typeof__(xTaskCallApplicationTaskHook) kage_unchecked_xTaskCallApplicationTaskHook;
BaseType_t xTaskCallApplicationTaskHook(TaskHandle_t task, void *argument) {
  CHECK(task);
  return kage_unchecked_xTaskCallApplicationTaskHook(task, argument);
}
#endif

#if configNUM_THREAD_LOCAL_STORAGE_POINTERS
extern __typeof__(pvTaskGetThreadLocalStoragePointer)
    kage_unchecked_pvTaskGetThreadLocalStoragePointer;
void *pvTaskGetThreadLocalStoragePointer(TaskHandle_t task, BaseType_t index) {
  CHECK(task);
  return index < 0 ? NULL : kage_unchecked_pvTaskGetThreadLocalStoragePointer(task, index);
}
#endif

#if KAGE_KERNEL_SINCE(10, 6) && configSUPPORT_STATIC_ALLOCATION
/* Programs call this to get back what they offered. */
BaseType_t xTaskGetStaticBuffers(TaskHandle_t task, StackType_t **stack, StaticTask_t **block) {
  CHECK(task);
  const kage_belongings *held = &(task != NULL ? (kage_task *)task : pxCurrentTCB)->belongings;
  if (held->offered_stack == NULL)
    return pdFALSE;
  *stack = held->offered_stack;
  *block = held->offered_block;
  return pdTRUE;
}
#endif
