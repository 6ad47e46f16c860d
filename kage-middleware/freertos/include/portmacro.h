/* The FreeRTOS port as untrusted code sees it, for Cortex-M3, M4 and M7. Nothing here needs a
 * gate: BASEPRI and PendSV are free to use, and no guarantee rests on them. */
#ifndef PORTMACRO_H
#define PORTMACRO_H

#include <stdint.h>

#include "kage_config.h"
#include "kage_kernel_config.h"

#ifdef __cplusplus
extern "C" {
#endif

#define portCHAR char
#define portFLOAT float
#define portDOUBLE double
#define portLONG long
#define portSHORT short
#define portSTACK_TYPE uint32_t
#define portBASE_TYPE long

typedef portSTACK_TYPE StackType_t;
typedef long BaseType_t;
typedef unsigned long UBaseType_t;

#if KAGE_TICK_BITS == 16
typedef uint16_t TickType_t;
#define portMAX_DELAY ((TickType_t)0xffff)
#else
typedef uint32_t TickType_t;
#define portMAX_DELAY ((TickType_t)0xffffffffUL)
#endif

#define portARCH_NAME "Kage"
#define portBYTE_ALIGNMENT 8
#define portSTACK_GROWTH (-1)
#define portTICK_TYPE_IS_ATOMIC 1
#define portTICK_PERIOD_MS ((TickType_t)1000 / configTICK_RATE_HZ)
#define portTASK_FUNCTION_PROTO(name, parameter) void name(void *parameter)
#define portTASK_FUNCTION(name, parameter) void name(void *parameter)

#define portNOP()
#define portDONT_DISCARD
#define portMEMORY_BARRIER() __asm__ volatile("" ::: "memory")
#define portINLINE __inline__
#ifndef portFORCE_INLINE
#define portFORCE_INLINE __inline__ __attribute__((always_inline))
#endif

#define portNVIC_INT_CTRL_REG (*(volatile uint32_t *)0xe000ed04)
#define portNVIC_PENDSVSET_BIT (1UL << 28)

/* These are blocks, as in the stock port, where programs may leave out the semicolon. */
#define portYIELD()                                                                                \
  {                                                                                                \
    portNVIC_INT_CTRL_REG = portNVIC_PENDSVSET_BIT;                                                \
    __asm__ volatile("dsb\n isb" ::: "memory");                                                    \
  }
#define portEND_SWITCHING_ISR(required)                                                            \
  do {                                                                                             \
    if ((required) != 0)                                                                           \
      portYIELD()                                                                                  \
  } while (0)
#define portYIELD_FROM_ISR(required) portEND_SWITCHING_ISR(required)

void vPortEnterCritical(void);
void vPortExitCritical(void);
#define portENTER_CRITICAL() vPortEnterCritical()
#define portEXIT_CRITICAL() vPortExitCritical()
#define portDISABLE_INTERRUPTS() vPortRaiseBASEPRI()
#define portENABLE_INTERRUPTS() vPortSetBASEPRI(0)
#define portSET_INTERRUPT_MASK_FROM_ISR() ulPortRaiseBASEPRI()
#define portCLEAR_INTERRUPT_MASK_FROM_ISR(found) vPortSetBASEPRI(found)

static portFORCE_INLINE void vPortSetBASEPRI(uint32_t mask) {
  __asm__ volatile("msr basepri, %0" ::"r"(mask) : "memory");
}

static portFORCE_INLINE void vPortRaiseBASEPRI(void) {
#if KAGE_CORTEX_M == 7
  /* Erratum 837070: on r0p1 a raised BASEPRI lets one more interrupt in, unless PRIMASK is set. */
  uint32_t primask;
  __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(primask)::"memory");
#endif
  vPortSetBASEPRI(configMAX_SYSCALL_INTERRUPT_PRIORITY);
  __asm__ volatile("isb" ::: "memory");
#if KAGE_CORTEX_M == 7
  __asm__ volatile("msr primask, %0" ::"r"(primask) : "memory");
#endif
}

static portFORCE_INLINE uint32_t ulPortRaiseBASEPRI(void) {
  uint32_t found;
  __asm__ volatile("mrs %0, basepri" : "=r"(found));
  vPortRaiseBASEPRI();
  return found;
}

static portFORCE_INLINE BaseType_t xPortIsInsideInterrupt(void) {
  uint32_t exception;
  __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
  return exception != 0;
}

#ifdef configASSERT
void vPortValidateInterruptPriority(void);
#define portASSERT_IF_INTERRUPT_PRIORITY_INVALID() vPortValidateInterruptPriority()
#endif

#ifndef portSUPPRESS_TICKS_AND_SLEEP
void vPortSuppressTicksAndSleep(TickType_t idle_ticks);
#define portSUPPRESS_TICKS_AND_SLEEP(idle_ticks) vPortSuppressTicksAndSleep(idle_ticks)
#endif

#if configUSE_PORT_OPTIMISED_TASK_SELECTION == 1
#define portRECORD_READY_PRIORITY(priority, ready) (ready) |= 1UL << (priority)
#define portRESET_READY_PRIORITY(priority, ready) (ready) &= ~(1UL << (priority))
/* With no task ready this gives 0, where the kernel's assertion fails, and not index -1. */
#define portGET_HIGHEST_PRIORITY(top, ready) (top) = 31UL - (UBaseType_t)__builtin_clz((ready) | 1)
#endif

#ifdef __cplusplus
}
#endif

#endif
