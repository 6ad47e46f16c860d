/* Critical sections and the tick. Both are untrusted: the kernel has a lock of its own. */
#include "kage_port.h"

#if KAGE_KERNEL_SINCE(11, 0)
extern volatile BaseType_t xYieldPendings[1];
#define xYieldPending xYieldPendings[0]
#else
extern volatile BaseType_t xYieldPending;
#endif

void vApplicationTickHook(void);

/* As on the stock port, a critical section before the scheduler starts leaves interrupts masked. */
UBaseType_t kage_critical_nesting = 1;

void vPortEnterCritical(void) {
  portDISABLE_INTERRUPTS();
  kage_critical_nesting++;
  configASSERT(!xPortIsInsideInterrupt() || !xSchedulerRunning);
}

/* With the assertion last, this has no return address to save. */
void vPortExitCritical(void) {
  UBaseType_t depth = kage_critical_nesting--;
  if (depth == 1)
    portENABLE_INTERRUPTS();
  configASSERT(depth != 0);
}

#if configASSERT_DEFINED
void vPortValidateInterruptPriority(void) {
  const volatile uint8_t *priorities = (const volatile uint8_t *)0xe000e400;
  uint32_t exception;
  __asm__("mrs %0, ipsr" : "=r"(exception));
  configASSERT(exception < 16 ||
               priorities[exception - 16] >= configMAX_SYSCALL_INTERRUPT_PRIORITY);
}
#endif

__attribute__((weak)) void vPortSetupTimerInterrupt(void) {
  SYSTICK_CONTROL = 0;
  SYSTICK_RELOAD = COUNTS_PER_TICK - 1;
  SYSTICK_CURRENT = 0;
  SYSTICK_CONTROL = SYSTICK_RUNNING;
}

/* The hook runs after the gate has returned, so it needs no trampoline and finds the gates open. */
BaseType_t xTaskIncrementTick(void) {
  if (!xSchedulerRunning)
    return pdFALSE;
  traceTASK_INCREMENT_TICK(xTickCount);
  BaseType_t must_switch = kage_tick();
#if configUSE_TICK_HOOK
  uint32_t found = portSET_INTERRUPT_MASK_FROM_ISR();
  vApplicationTickHook();
  portCLEAR_INTERRUPT_MASK_FROM_ISR(found);
  if (configUSE_PREEMPTION && xYieldPending)
    return pdTRUE;
#endif
  return must_switch;
}

#if KAGE_KERNEL_SINCE(10, 3)
/* While the scheduler is suspended, a tick is only counted. */
BaseType_t xTaskCatchUpTicks(TickType_t ticks) {
  vTaskSuspendAll();
  while (ticks-- > 0)
    kage_tick();
  return xTaskResumeAll();
}
#endif

#if configUSE_TIMERS
/* Only the timer task calls this, and it doesn't mind waking a tick early from the longest wait. */
void vTaskPlaceOnEventListRestricted(List_t *const list, TickType_t ticks,
                                     const BaseType_t for_ever) {
  vTaskPlaceOnEventList(list, for_ever ? portMAX_DELAY : ticks - (ticks == portMAX_DELAY));
}
#endif

/* FreeRTOSConfig.h may rename this to SysTick_Handler. */
void xPortSysTickHandler(void) {
  if (xTaskIncrementTick())
    portNVIC_INT_CTRL_REG = portNVIC_PENDSVSET_BIT;
}

#if configGENERATE_RUN_TIME_STATS
configRUN_TIME_COUNTER_TYPE kage_run_time;

void kage_read_run_time(void) {
#ifdef portALT_GET_RUN_TIME_COUNTER_VALUE
  portALT_GET_RUN_TIME_COUNTER_VALUE(kage_run_time);
#else
  kage_run_time = portGET_RUN_TIME_COUNTER_VALUE();
#endif
}
#endif
