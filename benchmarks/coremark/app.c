/* Runs CoreMark on FreeRTOS tasks of one priority, which the tick switches between. The console
 * gives the number of tasks and each one's iterations, as in "3 100". */
#include "FreeRTOS.h"
#include "task.h"

#include "coremark.h"

#include <stdlib.h>

#define WORKER_PRIORITY 1
#define WORKER_STACK_WORDS 256
#define REPORTER_STACK_WORDS 512

/* The seeds of CoreMark's performance run, its iterations, and 0 for "all algorithms". */
volatile ee_s32 seed1_volatile = 0;
volatile ee_s32 seed2_volatile = 0;
volatile ee_s32 seed3_volatile = 0x66;
volatile ee_s32 seed4_volatile;
volatile ee_s32 seed5_volatile = 0;

ee_u32 default_num_contexts;

static TickType_t started, stopped;

static int read_number(void) {
  int number = 0;
  for (int digit = getchar(); digit >= '0' && digit <= '9'; digit = getchar()) {
    number = 10 * number + digit - '0';
  }
  return number;
}

void portable_init(core_portable *port, int *argc, char *argv[]) {
  (void)port, (void)argc, (void)argv;
  default_num_contexts = read_number();
  seed4_volatile = read_number();
  if (default_num_contexts < 1 || default_num_contexts > MULTITHREAD) {
    printf("Enter 1 to %d tasks, a space, and the iterations.\n", MULTITHREAD);
    exit(2);
  }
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
}

void stop_time(void) {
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

static void report(void *unused) {
  (void)unused;
  exit(coremark_main());
}

void app_start(void) {
  xTaskCreate(report, "report", REPORTER_STACK_WORDS, NULL, WORKER_PRIORITY + 1, NULL);
}
