/* Starts the scheduler. The idle and timer tasks are created like any other. */
#include "kage_port.h"
#include "timers.h"

#ifndef configIDLE_TASK_NAME
#define configIDLE_TASK_NAME "IDLE"
#endif

void prvIdleTask(void *unused);
void freertos_tasks_c_additions_init(void);
void vApplicationGetIdleTaskMemory(StaticTask_t **block, StackType_t **stack,
                                   kage_static_depth *stack_words);

/* Debuggers need this to list tasks, and some versions of the kernel leave it out. */
__attribute__((weak)) const volatile UBaseType_t uxTopUsedPriority = configMAX_PRIORITIES - 1;

static TaskHandle_t idle;

#if KAGE_PROVIDES_STATIC_MEMORY
#include <reent.h>

/* Of a static task's memory only newlib's state is used, and the stack's size. */
typedef union {
  StackType_t stack;
  char libc[KAGE_NEWLIB_REENTRANT ? sizeof(struct _reent) : 1] __attribute__((aligned(8)));
} provided_memory;

void vApplicationGetIdleTaskMemory(StaticTask_t **block, StackType_t **stack,
                                   kage_static_depth *stack_words) {
  static provided_memory memory;
  *block = (StaticTask_t *)&memory;
  *stack = &memory.stack;
  *stack_words = configMINIMAL_STACK_SIZE;
}

#if configUSE_TIMERS
void vApplicationGetTimerTaskMemory(StaticTask_t **block, StackType_t **stack,
                                    kage_static_depth *stack_words) {
  static provided_memory memory;
  *block = (StaticTask_t *)&memory;
  *stack = &memory.stack;
  *stack_words = configTIMER_TASK_STACK_DEPTH;
}
#endif
#endif

static __attribute__((cold)) void create_kernel_tasks(void) {
  if (idle != NULL)
    return;
#if configSUPPORT_STATIC_ALLOCATION
  StaticTask_t *block = NULL;
  StackType_t *stack = NULL;
  kage_static_depth words = 0;
  vApplicationGetIdleTaskMemory(&block, &stack, &words);
  idle = xTaskCreateStatic(prvIdleTask, configIDLE_TASK_NAME, words, NULL, 0, stack, block);
#else
  xTaskCreate(prvIdleTask, configIDLE_TASK_NAME, configMINIMAL_STACK_SIZE, NULL, 0, &idle);
#endif
  if (idle == NULL)
    KAGE_REPORT(KAGE_NO_ROOM, configMINIMAL_STACK_SIZE * sizeof(StackType_t));
#if configUSE_TIMERS
  if (xTimerCreateTimerTask() != pdPASS) {
    KAGE_REPORT(KAGE_NO_ROOM, configTIMER_TASK_STACK_DEPTH * sizeof(StackType_t));
  }
#endif
}

void vTaskFinishInit(void) {
  create_kernel_tasks();
  kage_end_creation();
}

void vTaskStartScheduler(void) {
  if (xSchedulerRunning)
    KAGE_REPORT(KAGE_WRONG_CONTEXT, 0);
  create_kernel_tasks();
#ifdef FREERTOS_TASKS_C_ADDITIONS_INIT
  freertos_tasks_c_additions_init();
#endif
  (void)uxTopUsedPriority;

  portDISABLE_INTERRUPTS();
  portCONFIGURE_TIMER_FOR_RUN_TIME_STATS();
#ifdef traceSTARTING_SCHEDULER
  traceSTARTING_SCHEDULER(&idle);
#endif
  vPortSetupTimerInterrupt();
  kage_critical_nesting = 0;
  kage_start_scheduler((kage_task *)idle);
}

/* As on the stock port, there is nothing to go back to: handlers have reused main's stack. */
void vTaskEndScheduler(void) {
  KAGE_REPORT(KAGE_WRONG_CONTEXT, 0);
}
