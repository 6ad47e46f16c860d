/* What the two halves of the port share. Protected memory is readable, so the untrusted half reads
 * the kernel's state directly, and needs a gate only to change it. */
#ifndef KAGE_KERNEL_H
#define KAGE_KERNEL_H

#include <stdbool.h>

#include "FreeRTOS.h"
#include "kage_rename.h"
#include "kage_violation.h"
#include "list.h"

/* The kernel's static variables become global, so that both halves can name them. These would then
 * clash with a program's own. The rest keep their names, by which debuggers find tasks. */
KAGE_RENAME(uxTaskNumber, kage_uxTaskNumber)
KAGE_RENAME(xIdleTaskHandle, kage_xIdleTaskHandle)
KAGE_RENAME(xIdleTaskHandles, kage_xIdleTaskHandles)
KAGE_RENAME(xNextTaskUnblockTime, kage_xNextTaskUnblockTime)
KAGE_RENAME(xNumOfOverflows, kage_xNumOfOverflows)
KAGE_RENAME(xTickCount, kage_xTickCount)
KAGE_RENAME(xYieldPending, kage_xYieldPending)

#if configUSE_CO_ROUTINES
#error "Kage doesn't support co-routines. Set configUSE_CO_ROUTINES to 0."
#endif
#if configUSE_PORT_OPTIMISED_TASK_SELECTION && configMAX_PRIORITIES > 32
#error "More than 32 priorities need configUSE_PORT_OPTIMISED_TASK_SELECTION set to 0."
#endif

/* Whether the project's kernel is this version or later. Needs task.h. */
#define KAGE_KERNEL_SINCE(major, minor)                                                            \
  (tskKERNEL_VERSION_MAJOR * 100 + tskKERNEL_VERSION_MINOR >= (major) * 100 + (minor))

/* Untrusted memory that goes with a task. Trusted code keeps these pointers and follows none. */
typedef struct {
  struct _reent *libc;
  StackType_t *offered_stack;
  StaticTask_t *offered_block; /* NULL unless the task is static */
} kage_belongings;

typedef struct {
  void (*entry)(void *);
  const char *name;
  uint32_t stack_words;
  void *argument;
  UBaseType_t priority;
  kage_belongings belongings;
} kage_task_request;

typedef enum {
  KAGE_SLOT_FREE,
  KAGE_SLOT_DELETED, /* by itself, and not yet reaped */
  KAGE_SLOT_LIVE
} kage_slot_state;

/* A task's handle is the address of its slot. */
typedef struct {
  StaticTask_t block;
  kage_belongings belongings;
  uint16_t context;
  uint8_t state;
} kage_task;

/* The protected twin of a wait list. The list's own pxIndex is only a hint at it. */
typedef struct {
  List_t waiters;
  const List_t *owner;
} kage_twin;

extern kage_task kage_tasks[KAGE_MAX_TASKS];
extern const kage_twin kage_no_waiters;

/* The quotient if `size` divides `offset`, and else more than any quotient can be. It multiplies by
 * the inverse of the size's odd part, a constant that Newton's method finds, and so needs no
 * division. */
static portFORCE_INLINE uint32_t kage_exact_quotient(uint32_t offset, uint32_t size) {
  uint32_t twos = __builtin_ctz(size), odd = size >> twos, inverse = odd;
  inverse *= 2 - odd * inverse;
  inverse *= 2 - odd * inverse;
  inverse *= 2 - odd * inverse;
  inverse *= 2 - odd * inverse;
  return offset * inverse >> twos | offset * inverse << (-twos & 31);
}

/* Whether `address` is the address of an element of `array`. */
#define KAGE_IS_ELEMENT(array, address)                                                            \
  (kage_exact_quotient((uintptr_t)(address) - (uintptr_t)(array), sizeof((array)[0])) <            \
   sizeof(array) / sizeof((array)[0]))

/* The notification gates return these flags in the low word, and a value in the high one. */
#define KAGE_NOTIFIED 1u
#define KAGE_WOKE_HIGHER 2u /* only for the FromISR functions */

/* kage_notify's request is an action, with this flag for the FromISR functions. */
#define KAGE_FROM_ISR 8u

/* Gates behind the untrusted functions that have the usual names. */
kage_task *kage_create_task(const kage_task_request *request);
bool kage_delete_task(kage_task *task);
void kage_reap_task(void);
void kage_end_creation(void);
void kage_start_scheduler(kage_task *idle);
BaseType_t kage_tick(void);
void kage_clear_abort(void);
BaseType_t kage_resume(void *task, BaseType_t from_isr);
uint64_t kage_notify(void *task, UBaseType_t index, uint32_t value, uint32_t request);
void kage_await_notification(UBaseType_t index, uint32_t clear_on_entry, TickType_t ticks,
                             BaseType_t for_count);
uint32_t kage_take_count(UBaseType_t index, BaseType_t clear);
uint64_t kage_take_notification(UBaseType_t index, uint32_t clear_on_entry, uint32_t clear_on_exit);
__attribute__((noreturn)) void kage_refuse_call(uint32_t kind, uint32_t value, void *caller);

/* A violation by the caller of the function that this stands in. */
#define KAGE_REPORT(kind, value)                                                                   \
  kage_refuse_call(kind, (uint32_t)(value), __builtin_return_address(0))

/* The project's macros, as untrusted functions. */
void kage_trace_switched_in(void);
void kage_trace_switched_out(void);
void kage_read_run_time(void);
void kage_clean_up(kage_task *task);

#ifndef configRUN_TIME_COUNTER_TYPE
#define configRUN_TIME_COUNTER_TYPE uint32_t
#endif
extern configRUN_TIME_COUNTER_TYPE kage_run_time;

#endif
