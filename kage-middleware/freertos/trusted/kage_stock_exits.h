/* Closes the ways by which tasks.c would call, paste in or write through untrusted things. */
#ifndef KAGE_STOCK_EXITS_H
#define KAGE_STOCK_EXITS_H

/* It jumps, so that the report gives the assertion's line and not this one. */
static __attribute__((naked, noreturn)) void fail_assertion(void) {
  __asm__("movs r0, #" KAGE_EXPANDED(KAGE_ASSERTION) "\n movs r1, #0");
  __asm__("b.w " KAGE_EXPANDED(kage_refuse));
}

#undef configASSERT
#define configASSERT(condition) ((condition) ? (void)0 : fail_assertion())
#undef portASSERT_IF_INTERRUPT_PRIORITY_INVALID
#define portASSERT_IF_INTERRUPT_PRIORITY_INVALID()

/* A gate is atomic already. */
#undef portENTER_CRITICAL
#undef portEXIT_CRITICAL
#undef portSET_INTERRUPT_MASK_FROM_ISR
#undef portCLEAR_INTERRUPT_MASK_FROM_ISR
#undef portYIELD_WITHIN_API
#define portENTER_CRITICAL()
#define portEXIT_CRITICAL()
#define portSET_INTERRUPT_MASK_FROM_ISR() 0
#define portCLEAR_INTERRUPT_MASK_FROM_ISR(found) (void)(found)
#define portYIELD_WITHIN_API() pend_switch()

static __attribute__((noinline)) void pend_switch(void) {
  portNVIC_INT_CTRL_REG = portNVIC_PENDSVSET_BIT;
  __asm__ volatile("dsb");
}

/* Control blocks come from kage_tasks, and stacks and first contexts from the core. */
#undef portCLEAN_UP_TCB
#undef vPortFreeStack
#define portCLEAN_UP_TCB(block) release((kage_task *)(block))
#define vPortFree(memory) (void)0
#define vPortFreeStack(memory) (void)0
#define pxPortInitialiseStack(top, entry, argument) ((void)(entry), (void)(argument), (top))

/* The untrusted half does these. */
#undef configUSE_TICK_HOOK
#undef configUSE_STATS_FORMATTING_FUNCTIONS
#undef configINCLUDE_FREERTOS_TASK_C_ADDITIONS_H
#undef FREERTOS_TASKS_C_ADDITIONS_INIT
#undef traceTASK_INCREMENT_TICK
#define configUSE_TICK_HOOK 0
#define configUSE_STATS_FORMATTING_FUNCTIONS 0
#define configINCLUDE_FREERTOS_TASK_C_ADDITIONS_H 0
#define traceTASK_INCREMENT_TICK(count)
#define uxTopUsedPriority kage_stock_uxTopUsedPriority

/* Tasks write FreeRTOS_errno, so the untrusted copy's definition is the one that counts. */
extern __attribute__((weak)) int FreeRTOS_errno;

#if defined(KAGE_TRACES_SWITCHED_IN) && !configKAGE_TRUST_TRACE_MACROS
#undef traceTASK_SWITCHED_IN
#define traceTASK_SWITCHED_IN() kage_call(0, 0, 0, kage_trace_switched_in)
#endif

#if defined(KAGE_TRACES_SWITCHED_OUT) && !configKAGE_TRUST_TRACE_MACROS
#undef traceTASK_SWITCHED_OUT
#define traceTASK_SWITCHED_OUT() kage_call(0, 0, 0, kage_trace_switched_out)
#endif

#undef portALT_GET_RUN_TIME_COUNTER_VALUE
#undef portGET_RUN_TIME_COUNTER_VALUE
#define portGET_RUN_TIME_COUNTER_VALUE() (kage_call(0, 0, 0, kage_read_run_time), kage_run_time)

#endif
