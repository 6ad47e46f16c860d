/* Runs CoreMark on one, two and three FreeRTOS tasks, which the tick switches between. The runs are
 * far shorter than CoreMark's rules ask, so they give no score that may be reported. */
#include "FreeRTOS.h"
#include "task.h"

#include "bench.h"
#include "coremark.h"

#define ITERATIONS 5
#define WORKER_PRIORITY (1 | portPRIVILEGE_BIT)
#define WORKER_STACK_WORDS 256

/* The seeds of CoreMark's performance run, its iterations, and 0 for "all algorithms". */
volatile ee_s32 seed1_volatile = 0;
volatile ee_s32 seed2_volatile = 0;
volatile ee_s32 seed3_volatile = 0x66;
volatile ee_s32 seed4_volatile = ITERATIONS;
volatile ee_s32 seed5_volatile = 0;

ee_u32 default_num_contexts;

static TickType_t started, stopped;

void portable_init(core_portable *port, int *argc, char *argv[]) {
  (void)port, (void)argc, (void)argv;
}

void portable_fini(core_portable *port) {
  (void)port;
}

void *portable_malloc(ee_size_t size) {
  void *block = pvPortMalloc(size);
  configASSERT(block);
  return block;
}

void portable_free(void *block) {
  vPortFree(block);
}

void start_time(void) {
  started = xTaskGetTickCount();
  bench_begin();
}

void stop_time(void) {
  bench_end();
  stopped = xTaskGetTickCount();
}

CORE_TICKS get_time(void) {
  return stopped - started;
}

secs_ret time_in_secs(CORE_TICKS ticks) {
  return ticks / configTICK_RATE_HZ;
}

static void work(void *context) {
  core_results *results = context;
  iterate(results);
  xTaskNotifyGive(results->port.waiter);
  vTaskDelete(NULL);
}

ee_u8 core_start_parallel(core_results *results) {
  results->port.waiter = xTaskGetCurrentTaskHandle();
  BaseType_t created =
      xTaskCreate(work, "coremark", WORKER_STACK_WORDS, results, WORKER_PRIORITY, NULL);
  configASSERT(created == pdPASS);
  return 0;
}

/* CoreMark calls this once for each context, and reads no result before the last call. */
ee_u8 core_stop_parallel(core_results *results) {
  (void)results;
  ulTaskNotifyTake(pdFALSE, portMAX_DELAY);
  return 0;
}

void bench_suite(void) {
  static const char *const names[MULTITHREAD] = {"1-task", "2-tasks", "3-tasks"};
  for (default_num_contexts = 1; default_num_contexts <= MULTITHREAD; default_num_contexts++) {
    coremark_main();
    bench_report(names[default_num_contexts - 1]);
    /* The idle task frees the workers. */
    vTaskDelay(2);
  }
}
