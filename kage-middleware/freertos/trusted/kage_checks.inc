/* The slots, and the checks that the gates share. */

_Static_assert(sizeof(TCB_t) <= sizeof(StaticTask_t), "a slot holds a control block");

APART(tasks) kage_task kage_tasks[KAGE_MAX_TASKS];

const uint32_t kage_ceiling = configMAX_SYSCALL_INTERRUPT_PRIORITY;

#if KAGE_KERNEL_SINCE(11, 0)
#define xIdleTaskHandle xIdleTaskHandles[0]
#endif

/* A gate absorbs the stock functions that only it calls, which drops the checks that they repeat. */
#define GATE(gate, kind, type, ...) KAGE_DEFINE_GATE(gate, kind, FLAT type, __VA_ARGS__)
#define TASK_GATE(...) GATE(KAGE_GATE, KAGE_TASK_GATE, __VA_ARGS__)
#define ANY_GATE(...) GATE(KAGE_GATE, KAGE_ANY_GATE, __VA_ARGS__)
#define KERNEL_TASK_GATE(...) GATE(KAGE_KERNEL_GATE, KAGE_TASK_GATE, __VA_ARGS__)
#define KERNEL_ANY_GATE(...) GATE(KAGE_KERNEL_GATE, KAGE_ANY_GATE, __VA_ARGS__)

#define CHECKED SHARED __attribute__((returns_nonnull))

KAGE_INLINE kage_task *slot_of(const TCB_t *task) {
  return (kage_task *)task;
}

KAGE_INLINE bool is_live(const TCB_t *task) {
  return slot_of(task)->state == KAGE_SLOT_LIVE;
}

KAGE_INLINE bool is_ready(const TCB_t *task) {
  return listIS_CONTAINED_WITHIN(&pxReadyTasksLists[task->uxPriority], &task->xStateListItem);
}

KAGE_INLINE const void *event_list_of(const TCB_t *task) {
  return listLIST_ITEM_CONTAINER(&task->xEventListItem);
}

KAGE_INLINE void check_handle(const void *handle) {
  KAGE_REQUIRE(KAGE_IS_ELEMENT(kage_tasks, handle) && is_live(handle), KAGE_BAD_HANDLE, handle);
}

static CHECKED TCB_t *live_task(void *handle) {
  check_handle(handle);
  return handle;
}

static CHECKED TCB_t *live_task_or_caller(void *handle) {
  return live_task(handle != NULL ? handle : pxCurrentTCB);
}

/* A task that masks PendSV runs on after it blocks, suspends or deletes itself, and could then put
 * its list items on a second list. */
static CHECKED TCB_t *ready_caller(void) {
  TCB_t *task = pxCurrentTCB;
  KAGE_REQUIRE(task != NULL && is_ready(task), KAGE_WRONG_CONTEXT, task);
  return task;
}

/* The idle task never leaves its ready list, or the scheduler could find no task to run. A ready
 * task can be on the pending list too, if it gave up waiting for a notification that then came. */
static SHARED void check_may_block(void) {
  TCB_t *task = ready_caller();
  KAGE_REQUIRE(xSchedulerRunning && task != xIdleTaskHandle && event_list_of(task) == NULL,
               KAGE_WRONG_CONTEXT, task);
}

/* Returns the task that a call may delete or suspend. */
static CHECKED TCB_t *stoppable_task(void *handle) {
  TCB_t *task = live_task_or_caller(handle);
  KAGE_REQUIRE(task != xIdleTaskHandle, KAGE_BAD_HANDLE, task);
  KAGE_REQUIRE(task != pxCurrentTCB || !uxSchedulerSuspended, KAGE_WRONG_CONTEXT, task);
  return task;
}

/* A handler above the ceiling that interrupts a gate finds the others closed. This reports it on
 * its first call, and not only on that rare one. */
static SHARED void check_handler(bool from_isr) {
  const volatile uint8_t *priorities = (const volatile uint8_t *)0xe000e400;
  uint32_t exception = kage_exception_number();
  KAGE_REQUIRE(from_isr && (exception < 16 || priorities[exception - 16] >= kage_ceiling),
               KAGE_WRONG_CONTEXT, exception);
}

/* For a gate behind both a function and its FromISR twin. */
KAGE_INLINE void check_caller(bool from_isr) {
  if (kage_exception_number() != 0)
    check_handler(from_isr);
}

/* The untrusted half reports what it refuses through this, in the name of its own caller. */
KERNEL_ANY_GATE(void, kage_refuse_call, uint32_t kind, uint32_t value, uint32_t caller) {
  kage_cpu.caller = caller | 1;
  kage_refuse(kind, value);
}
