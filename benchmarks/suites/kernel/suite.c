/* The cost of single kernel operations. */
#include "kernel.h"

#include "queue.h"
#include "stream_buffer.h"

static void never_runs(void *unused) {
  (void)unused;
}

/* Times `create`, then undoes it outside the span. */
#define TIME_CREATION(name, create, destroy)                                                       \
  await_tick();                                                                                    \
  EACH_ROUND {                                                                                     \
    bench_begin();                                                                                 \
    void *object = create;                                                                         \
    bench_end();                                                                                   \
    configASSERT(object);                                                                          \
    destroy(object);                                                                               \
  }                                                                                                \
  bench_report(name)

static TaskHandle_t create_task(void) {
  TaskHandle_t task = NULL;
  xTaskCreate(never_runs, "new", configMINIMAL_STACK_SIZE, NULL, 1 | portPRIVILEGE_BIT, &task);
  return task;
}

void bench_suite(void) {
  await_tick();
  EACH_ROUND {
    bench_begin();
    bench_end();
  }
  bench_report("empty");

  time_tasks();
  time_interrupts();
  time_mediated_writes();
  TIME_CREATION("create-queue", xQueueCreate(4, sizeof(uint32_t)), vQueueDelete);
  TIME_CREATION("create-stream", xStreamBufferCreate(32, 1), vStreamBufferDelete);
  TIME_CREATION("create-task", create_task(), vTaskDelete);
}
