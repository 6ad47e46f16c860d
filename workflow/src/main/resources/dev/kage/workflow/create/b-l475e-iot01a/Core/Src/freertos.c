/* What the kernel asks of its host. The application may replace any weak function. */
#include "main.h"

#include "FreeRTOS.h"
#include "task.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void xPortSysTickHandler(void);

void SysTick_Handler(void) {
  HAL_IncTick();
  if (xTaskGetSchedulerState() != taskSCHEDULER_NOT_STARTED) {
    xPortSysTickHandler();
  }
}

/* Avoids printf, which needs the stack and the heap that may just have run out. */
static void print(const char *text) {
  write(STDERR_FILENO, text, strlen(text));
}

__weak void assertion_failed(const char *file, int line) {
  char digits[12];
  print(file);
  print(":");
  print(itoa(line, digits, 10));
  print(": assertion failed\n");
  Error_Handler();
}

__weak void vApplicationStackOverflowHook(TaskHandle_t task, char *name) {
  (void)task;
  print("stack overflow in ");
  print(name);
  print("\n");
  Error_Handler();
}

__weak void vApplicationIdleHook(void) {
  __WFI();
}

__weak void vApplicationTickHook(void) {}

__weak void vApplicationMallocFailedHook(void) {}

__weak unsigned long getRunTimeCounterValue(void) {
  return HAL_GetTick();
}

/* By these parameter names, which are CubeMX's, Kage finds the buffers and gives them no RAM. */
__weak void vApplicationGetIdleTaskMemory(StaticTask_t **task, StackType_t **ppxIdleTaskStackBuffer,
                                          uint32_t *depth) {
  static StaticTask_t idle_task;
  static StackType_t idle_stack[configMINIMAL_STACK_SIZE];
  *task = &idle_task;
  *ppxIdleTaskStackBuffer = idle_stack;
  *depth = configMINIMAL_STACK_SIZE;
}

__weak void vApplicationGetTimerTaskMemory(StaticTask_t **task,
                                           StackType_t **ppxTimerTaskStackBuffer, uint32_t *depth) {
  static StaticTask_t timer_task;
  static StackType_t timer_stack[configTIMER_TASK_STACK_DEPTH];
  *task = &timer_task;
  *ppxTimerTaskStackBuffer = timer_stack;
  *depth = configTIMER_TASK_STACK_DEPTH;
}
