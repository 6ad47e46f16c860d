/* CoreMark's settings and types for FreeRTOS on a Cortex-M. The names are CoreMark's. */
#ifndef CORE_PORTME_H
#define CORE_PORTME_H

#include <stddef.h>
#include <stdint.h>

/* CoreMark runs as a task, so the firmware's own main stays. */
#define main coremark_main
#define MAIN_HAS_NOARGC 1
#define MAIN_HAS_NORETURN 0

#define HAS_FLOAT 0
#define HAS_STDIO 1
#define HAS_PRINTF 1
#define SEED_METHOD SEED_VOLATILE
#define MEM_METHOD MEM_MALLOC
#define MEM_LOCATION "FreeRTOS heap"
#define COMPILER_VERSION __VERSION__
#define COMPILER_FLAGS "those of the build configuration"

/* The most tasks that a run has. */
#define MULTITHREAD 3
#define PARALLEL_METHOD "FreeRTOS tasks"

typedef uint8_t ee_u8;
typedef int16_t ee_s16;
typedef uint16_t ee_u16;
typedef int ee_s32;
typedef unsigned ee_u32;
typedef uintptr_t ee_ptr_int;
typedef size_t ee_size_t;
typedef uint32_t CORE_TICKS;

#define align_mem(address) ((void *)(((uintptr_t)(address) + 3) & ~(uintptr_t)3))

typedef struct {
  void *waiter; /* the task to notify when this context is done */
} core_portable;

extern ee_u32 default_num_contexts;

int coremark_main(void);
void portable_init(core_portable *port, int *argc, char *argv[]);
void portable_fini(core_portable *port);

#endif
