/* Amends the project's FreeRTOSConfig.h, and refuses what Kage can't protect. portmacro.h includes
 * this at the one point where the project has spoken and FreeRTOS.h has yet to add its defaults. */
#ifndef KAGE_KERNEL_CONFIG_H
#define KAGE_KERNEL_CONFIG_H

#if defined(configNUMBER_OF_CORES) && configNUMBER_OF_CORES != 1
#error "Kage runs on one core. Set configNUMBER_OF_CORES to 1."
#endif

#if (defined(configUSE_C_RUNTIME_TLS_SUPPORT) && configUSE_C_RUNTIME_TLS_SUPPORT) ||               \
    (defined(configUSE_PICOLIBC_TLS) && configUSE_PICOLIBC_TLS)
#error "Kage keeps per-task C library state for newlib only. Use configUSE_NEWLIB_REENTRANT."
#endif

#if !defined(configTICK_TYPE_WIDTH_IN_BITS)
#define KAGE_TICK_BITS (configUSE_16_BIT_TICKS == 1 ? 16 : 32)
#elif configTICK_TYPE_WIDTH_IN_BITS == TICK_TYPE_WIDTH_16_BITS
#define KAGE_TICK_BITS 16
#elif configTICK_TYPE_WIDTH_IN_BITS == TICK_TYPE_WIDTH_32_BITS
#define KAGE_TICK_BITS 32
#else
#error "Kage supports ticks of 16 and 32 bits. Change configTICK_TYPE_WIDTH_IN_BITS."
#endif

#ifndef configUSE_PORT_OPTIMISED_TASK_SELECTION
#define configUSE_PORT_OPTIMISED_TASK_SELECTION 1
#endif

/* The plan takes the stacks out of the heap, since they come from the arena. */
#ifdef KAGE_HEAP_SIZE
#undef configTOTAL_HEAP_SIZE
#define configTOTAL_HEAP_SIZE ((size_t)KAGE_HEAP_SIZE)
#endif

#define portNUM_CONFIGURABLE_REGIONS (KAGE_TASK_REGIONS > 3 ? KAGE_TASK_REGIONS : 3)

/* The rest is for the port's own sources, which start with kage_kernel.h. */
#ifdef KAGE_KERNEL_H

/* newlib writes to its per-task state, which therefore can't be part of a control block. */
#if defined(configUSE_NEWLIB_REENTRANT) && configUSE_NEWLIB_REENTRANT
#define KAGE_NEWLIB_REENTRANT 1
#undef configUSE_NEWLIB_REENTRANT
#else
#define KAGE_NEWLIB_REENTRANT 0
#endif

#if defined(configKERNEL_PROVIDED_STATIC_MEMORY) && configKERNEL_PROVIDED_STATIC_MEMORY
#define KAGE_PROVIDES_STATIC_MEMORY configSUPPORT_STATIC_ALLOCATION
#undef configKERNEL_PROVIDED_STATIC_MEMORY
#else
#define KAGE_PROVIDES_STATIC_MEMORY 0
#endif

/* The guard stops an overflow as it happens, so a check at the next switch would find none. */
#undef configCHECK_FOR_STACK_OVERFLOW

/* The kernel pastes trace macros into its functions. These two run as untrusted hooks instead. */
#ifdef traceTASK_SWITCHED_IN
#define KAGE_TRACES_SWITCHED_IN
#endif
#ifdef traceTASK_SWITCHED_OUT
#define KAGE_TRACES_SWITCHED_OUT
#endif

#ifndef configKAGE_TRUST_TRACE_MACROS
#define configKAGE_TRUST_TRACE_MACROS 0
#endif

#if defined(KAGE_BEFORE_DEFAULTS) && !configKAGE_TRUST_TRACE_MACROS
#include KAGE_BEFORE_DEFAULTS
#endif

#endif

#endif
