#include "conformance.h"

void (*volatile on_tick)(void);
volatile uint32_t idle_calls, failed_allocations, switches_in, switches_out;

/* Names that are static in tasks.c, and so free for a program to use. */
TickType_t xTickCount = 1;
TaskHandle_t xIdleTaskHandle = (TaskHandle_t)1;

static int failures;
static char order[32];
static size_t noted;

void observe(const char *what, long found, long expected) {
  printf("%s %s = %ld\n", found == expected ? "ok" : "FAILED", what, found);
  failures += found != expected;
}

void note(char letter) {
  if (noted + 1 < sizeof order)
    order[noted++] = letter;
}

void check_order(const char *expected) {
  order[noted] = '\0';
  noted = 0;
  observe(order, strcmp(order, expected), 0);
}

TickType_t next_tick(void) {
  vTaskDelay(1);
  return xTaskGetTickCount();
}

void vApplicationIdleHook(void) {
  idle_calls++;
  if (!configUSE_TICKLESS_IDLE)
    __WFI();
}

void vApplicationTickHook(void) {
  if (on_tick != NULL)
    on_tick();
}

void vApplicationMallocFailedHook(void) {
  failed_allocations++;
}

#define RUN(group) run(#group, group)

static void run(const char *name, void (*group)(void)) {
  printf("# %s\n", name);
  group();
  next_tick();
  EQUAL(uxTaskGetNumberOfTasks(), 3);
}

static void run_all(void *unused) {
  (void)unused;
  RUN(check_tasks);
  RUN(check_time);
  RUN(check_reports);
  RUN(check_notifications);
  RUN(check_queues);
  RUN(check_mutexes);
  RUN(check_events);
  RUN(check_objects);
  printf("%d failures\n", failures);
  exit(failures != 0);
}

void app_start(void) {
#if HEAP == 5
  static uint8_t memory[2][20000];
  const HeapRegion_t regions[] = {{memory[0], 19000}, {memory[1], 19000}, {NULL, 0}};
  vPortDefineHeapRegions(regions);
#endif
  xTaskCreate(run_all, "main", 768, NULL, MAIN, NULL);
  before_start();
}
