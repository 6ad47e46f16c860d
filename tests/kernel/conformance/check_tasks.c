/* Creation, deletion, priorities, suspension, and what each task has of its own. */
#include "conformance.h"

#include <errno.h>

extern int FreeRTOS_errno;

static TaskHandle_t other;

static void note_and_end(void *letter) {
  note((char)(uintptr_t)letter);
  vTaskDelete(NULL);
}

static void note_each_resume(void *letter) {
  for (;;) {
    note((char)(uintptr_t)letter);
    vTaskSuspend(NULL);
  }
}

static void note_if_handle_known(void *unused) {
  (void)unused;
  note(other == xTaskGetCurrentTaskHandle() ? 'y' : 'n');
  vTaskDelete(NULL);
}

void before_start(void) {
  EQUAL(xTaskGetSchedulerState(), taskSCHEDULER_NOT_STARTED);
  other = spawn(note_each_resume, HIGH, (void *)'s');
  vTaskSuspend(other);
  vTaskDelete(spawn(park, LOW, NULL));
  spawn(note_and_end, HIGHER, (void *)'h');
  vTaskPrioritySet(spawn(note_and_end, LOW, (void *)'p'), HIGH);
}

static void creation(void) {
  ORDER("hp");
  vTaskDelete(other);
  next_tick();
  spawn(note_and_end, LOW, (void *)'l');
  spawn(note_and_end, HIGH, (void *)'h');
  note('m');
  next_tick();
  ORDER("hml");

  xTaskCreate(note_if_handle_known, "a name longer than sixteen", 128, NULL, HIGH, &other);
  ORDER("y");
  EQUAL(eTaskGetState(other), eDeleted);
  EQUAL(strcmp(pcTaskGetName(other), "a name longer t"), 0);

  EQUAL(xTaskCreate(park, "huge", 60000, NULL, LOW, NULL), errCOULD_NOT_ALLOCATE_REQUIRED_MEMORY);
  EQUAL(failed_allocations, 1);
}

/* A common way to start an application. The task runs on after its own deletion. */
static void start_others(void *unused) {
  (void)unused;
  taskENTER_CRITICAL();
  spawn(note_and_end, HIGHER, (void *)'h');
  vTaskDelete(xTaskGetCurrentTaskHandle());
  note('d');
  taskEXIT_CRITICAL();
  note('!');
}

static void creation_in_critical_section(void) {
  spawn(start_others, HIGH, NULL);
  ORDER("dh");
}

static void static_creation(void) {
  static StaticTask_t block;
  static StackType_t stack[200];
  for (int round = 0; round < 2; round++) {
    other = xTaskCreateStatic(note_each_resume, "static", 200, (void *)'s', HIGH, stack, &block);
#if SINCE(10, 6)
    StackType_t *found_stack;
    StaticTask_t *found_block;
    TRUE(xTaskGetStaticBuffers(other, &found_stack, &found_block));
    TRUE(found_stack == stack && found_block == &block);
    EQUAL(xTaskGetStaticBuffers(NULL, &found_stack, &found_block), pdFALSE);
#endif
    vTaskDelete(other);
  }
  ORDER("ss");
}

/* More tasks than there are slots, and more stack than there is memory. */
static void reuse(void) {
  next_tick();
  size_t free_before = xPortGetFreeHeapSize();
  for (int i = 0; i < 200; i++) {
    vTaskDelete(spawn(park, i % 2 ? LOW : HIGH, NULL));
    spawn(note_and_end, HIGH, NULL);
    next_tick();
  }
  ORDER("");
  EQUAL(free_before - xPortGetFreeHeapSize(), 0);
}

static void read_priority(void) {
  note((char)('0' + uxTaskPriorityGetFromISR(other)));
#if SINCE(11, 0)
  configASSERT(uxTaskBasePriorityGetFromISR(other) == HIGH);
#endif
}

static void resume(void) {
  portYIELD_FROM_ISR(xTaskResumeFromISR(other));
}

static void priority_and_suspension(void) {
  next_tick();
  other = spawn(note_each_resume, LOW, (void *)'o');
  eTaskState state = eTaskGetState(other);
  note('a');
  vTaskPrioritySet(other, HIGH);
  note('b');
  vTaskResume(other);
  in_handler(read_priority);
  in_handler(resume);
  ORDER("aobo3o");
  EQUAL(state, eReady);
  EQUAL(eTaskGetState(other), eSuspended);
  EQUAL(eTaskGetState(xTaskGetCurrentTaskHandle()), eRunning);
  EQUAL(uxTaskPriorityGet(NULL), MAIN);
#if SINCE(11, 1)
  TRUE(xTaskGetCurrentTaskHandleForCore(0) == xTaskGetCurrentTaskHandle());
  TRUE(xTaskGetIdleTaskHandleForCore(0) == xTaskGetIdleTaskHandle());
#endif

  vTaskSuspendAll();
  vTaskSuspendAll();
  in_handler(resume);
  BaseType_t scheduler = xTaskGetSchedulerState();
  BaseType_t inner = xTaskResumeAll();
  note('a');
  BaseType_t outer = xTaskResumeAll();
  ORDER("ao");
  EQUAL(scheduler, taskSCHEDULER_SUSPENDED);
  TRUE(!inner && outer);

  taskENTER_CRITICAL();
  taskENTER_CRITICAL();
  vTaskResume(other);
  taskEXIT_CRITICAL();
  note('c');
  taskEXIT_CRITICAL();
  ORDER("co");
  vTaskDelete(other);
}

static void take_turns(void *letter) {
  for (int i = 0; i < 3; i++) {
    note((char)(uintptr_t)letter);
    taskYIELD();
  }
  vTaskDelete(NULL);
}

static void round_robin(void) {
  next_tick();
  spawn(take_turns, LOW, (void *)'a');
  spawn(take_turns, LOW, (void *)'b');
  next_tick();
  ORDER("ababab");
}

static BaseType_t twice(void *value) {
  return 2 * (BaseType_t)value;
}

static void set_errors(void *unused) {
  (void)unused;
  errno = EDOM;
#if SINCE(10, 1)
  FreeRTOS_errno = 2;
#endif
  free(strtok(strdup("uses newlib's lazily allocated state"), " "));
  vTaskDelete(NULL);
}

static void own_state(void) {
  other = spawn(park, HIGH, NULL);
  vTaskSetThreadLocalStoragePointer(other, 1, (void *)7);
  vTaskSetThreadLocalStoragePointer(NULL, 1, (void *)8);
  EQUAL(pvTaskGetThreadLocalStoragePointer(other, 1), 7);
  EQUAL(pvTaskGetThreadLocalStoragePointer(NULL, 1), 8);
  EQUAL(pvTaskGetThreadLocalStoragePointer(NULL, 0), 0);

  EQUAL(xTaskCallApplicationTaskHook(other, NULL), pdFAIL);
  vTaskSetApplicationTaskTag(other, twice);
  TRUE(xTaskGetApplicationTaskTag(other) == twice);
#if SINCE(10, 2)
  TRUE(xTaskGetApplicationTaskTagFromISR(other) == twice);
#endif
  EQUAL(xTaskCallApplicationTaskHook(other, (void *)21), 42);
  vTaskSetTaskNumber(other, 99);
  EQUAL(uxTaskGetTaskNumber(other), 99);
  vTaskDelete(other);

  errno = ERANGE;
#if SINCE(10, 1)
  FreeRTOS_errno = 1;
#endif
  spawn(set_errors, HIGH, NULL);
  EQUAL(errno, ERANGE);
#if SINCE(10, 1)
  EQUAL(FreeRTOS_errno, 1);
#endif
}

void check_tasks(void) {
  creation();
  creation_in_critical_section();
  static_creation();
  reuse();
  priority_and_suspension();
  round_robin();
  own_state();
}
