/* Switches, calls and messages, between two tasks that FreeRTOS-MPU runs unprivileged. */
#include "kernel.h"

#include "queue.h"
#include "stream_buffer.h"

#include <stdbool.h>

#define STACK_WORDS 256
#define LOW 2
#define HIGH 3

static TaskHandle_t suite, second;
static QueueHandle_t queue;
static StreamBufferHandle_t stream;
static volatile bool yielding;
static volatile float sum;

static void finish(void) {
  xTaskNotifyGive(suite);
  vTaskSuspend(NULL);
}

static void stand_by(void *unused) {
  (void)unused;
  vTaskSuspend(NULL);
}

/* Whichever task the kernel starts, the other is in its loop before a span begins. */
static void yield_first(void *unused) {
  (void)unused;
  taskYIELD();
  yielding = true;
  EACH_ROUND {
    bench_begin();
    taskYIELD();
  }
  yielding = false;
  finish();
}

static void yield_second(void *unused) {
  (void)unused;
  for (;;) {
    taskYIELD();
    if (yielding) {
      bench_end();
    }
  }
}

static void yield_first_with_fp(void *unused) {
  sum += 1;
  yield_first(unused);
}

static void yield_second_with_fp(void *unused) {
  sum += 1;
  yield_second(unused);
}

#define TIMED(name, operation)                                                                     \
  static void name(void *unused) {                                                                 \
    (void)unused;                                                                                  \
    EACH_ROUND {                                                                                   \
      uint32_t item = round;                                                                       \
      (void)item;                                                                                  \
      bench_begin();                                                                               \
      operation;                                                                                   \
      bench_end();                                                                                 \
    }                                                                                              \
    finish();                                                                                      \
  }

TIMED(notify, xTaskNotifyGive(second))
TIMED(get_priority, uxTaskPriorityGet(second))
TIMED(queue_send, xQueueSend(queue, &item, portMAX_DELAY))
TIMED(queue_both, (xQueueSend(queue, &item, 0), xQueueReceive(queue, &item, 0)))
TIMED(stream_send, xStreamBufferSend(stream, &item, sizeof item, portMAX_DELAY))

static void queue_receive(void *unused) {
  (void)unused;
  for (uint32_t item;;) {
    xQueueReceive(queue, &item, portMAX_DELAY);
  }
}

static void stream_receive(void *unused) {
  (void)unused;
  for (uint32_t item;;) {
    xStreamBufferReceive(stream, &item, sizeof item, portMAX_DELAY);
  }
}

static TaskHandle_t spawn(int number, TaskFunction_t entry, UBaseType_t priority) {
  TaskHandle_t task = NULL;
#if portUSING_MPU_WRAPPERS
  extern char __shared_start__[], __shared_size__[];
  static StackType_t stacks[2][STACK_WORDS] __attribute__((aligned(4 * STACK_WORDS)));
  MemoryRegion_t shared = {__shared_start__, (uint32_t)__shared_size__, portMPU_REGION_READ_WRITE};
  TaskParameters_t parameters = {entry, "case", STACK_WORDS, NULL, priority, stacks[number]};
  parameters.xRegions[0] = shared;
  xTaskCreateRestricted(&parameters, &task);
#else
  (void)number;
  xTaskCreate(entry, "case", STACK_WORDS, NULL, priority, &task);
#endif
  configASSERT(task);
  return task;
}

static void run(const char *name, TaskFunction_t timed, TaskFunction_t other,
                UBaseType_t priority) {
  await_tick();
  second = spawn(1, other, priority);
  TaskHandle_t first = spawn(0, timed, LOW);
  ulTaskNotifyTake(pdTRUE, portMAX_DELAY);
  vTaskDelete(first);
  vTaskDelete(second);
  bench_report(name);
}

void time_tasks(void) {
  suite = xTaskGetCurrentTaskHandle();
  queue = xQueueCreate(4, sizeof(uint32_t));
  stream = xStreamBufferCreate(32, 1);
  run("switch", yield_first, yield_second, LOW);
  run("switch-fp", yield_first_with_fp, yield_second_with_fp, LOW);
  run("gate", notify, stand_by, HIGH);
  run("getter", get_priority, stand_by, HIGH);
  run("queue-polling", queue_both, stand_by, HIGH);
  run("queue", queue_send, queue_receive, HIGH);
  run("stream", stream_send, stream_receive, HIGH);
}
