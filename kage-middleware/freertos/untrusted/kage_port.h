/* What the port's untrusted sources share. */
#ifndef KAGE_PORT_H
#define KAGE_PORT_H

#include "kage_kernel.h"

/* After kage_kernel.h, which amends the configuration. */
#include "kage_freertos.h"

#if KAGE_KERNEL_SINCE(11, 1)
typedef configSTACK_DEPTH_TYPE kage_static_depth;
#else
typedef uint32_t kage_static_depth;
#endif

/* The kernel's own variables. */
extern kage_task *volatile pxCurrentTCB;
extern volatile BaseType_t xSchedulerRunning;
extern volatile TickType_t xTickCount;

extern UBaseType_t kage_critical_nesting;

#define SYSTICK_CONTROL (*(volatile uint32_t *)0xe000e010)
#define SYSTICK_RELOAD (*(volatile uint32_t *)0xe000e014)
#define SYSTICK_CURRENT (*(volatile uint32_t *)0xe000e018)
#define SYSTICK_ENABLE (1u << 0)
#define SYSTICK_INTERRUPT (1u << 1)
#define SYSTICK_CORE_CLOCK (1u << 2)

#ifdef configSYSTICK_CLOCK_HZ
#define SYSTICK_STOPPED SYSTICK_INTERRUPT
#define COUNTS_PER_TICK (configSYSTICK_CLOCK_HZ / configTICK_RATE_HZ)
#else
#define SYSTICK_STOPPED (SYSTICK_INTERRUPT | SYSTICK_CORE_CLOCK)
#define COUNTS_PER_TICK (configCPU_CLOCK_HZ / configTICK_RATE_HZ)
#endif
#define SYSTICK_RUNNING (SYSTICK_STOPPED | SYSTICK_ENABLE)

void vPortSetupTimerInterrupt(void);

#endif
