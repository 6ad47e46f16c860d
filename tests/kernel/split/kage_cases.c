/* What Kage adds to task.h: the end of task creation, and MPU regions of a task's own. */
#include "split.h"

#ifdef PROTECTED

extern TaskHandle_t volatile pxCurrentTCB;

/* The emulator applies regions below 1 KB only in part. */
static volatile uint32_t table[256] __attribute__((aligned(1024)));

#define READ_ONLY(base, bytes)                                                                     \
  {(void *)(base), bytes, portMPU_REGION_READ_ONLY | portMPU_REGION_CACHEABLE_BUFFERABLE}

static void allocate(MemoryRegion_t first, MemoryRegion_t second) {
  const MemoryRegion_t regions[portNUM_CONFIGURABLE_REGIONS] = {first, second};
  vTaskAllocateMPURegions(NULL, regions);
}

static const MemoryRegion_t none, whole_table = READ_ONLY(table, sizeof table);

CASE(finish_before_start) {
  vTaskDelay(2);
  report("tasks", uxTaskGetNumberOfTasks());
  spawn(park, LOW, NULL);
}

CASE(finish_after_start) {
  TaskHandle_t last = spawn(park, LOW, NULL);
  vTaskFinishInit();
  vTaskDelete(last);
  report("queue", xQueueCreate(1, 1) != NULL);
  spawn(park, LOW, NULL);
}

static void read_then_write(void *unused) {
  (void)unused;
  report("read", table[0]);
  vTaskSuspend(NULL);
  report("read", table[0]);
  table[0] = 3;
}

static TaskHandle_t create_reader(void) {
  const TaskParameters_t definition = {.pvTaskCode = read_then_write,
                                       .pcName = "reader",
                                       .usStackDepth = 400,
                                       .uxPriority = HIGH,
                                       .xRegions = {READ_ONLY(table, sizeof table)}};
  TaskHandle_t reader = NULL;
  xTaskCreateRestricted(&definition, &reader);
  return reader;
}

CASE(restricted_task) {
  table[0] = 1;
  TaskHandle_t reader = create_reader();
  table[0] = 2;
  vTaskResume(reader);
}

CASE(change_regions) {
  allocate(whole_table, none);
  allocate(none, none);
  report("wrote", ++table[0]);
  allocate(whole_table, none);
  table[0] = 2;
}

static void write_and_end(void *unused) {
  (void)unused;
  table[0]++;
  vTaskDelete(NULL);
}

/* Later tasks take over the reader's slot and context. */
CASE(region_goes_with_task) {
  vTaskDelete(create_reader());
  for (int i = 0; i < 40; i++) {
    spawn(write_and_end, HIGH, NULL);
    vTaskDelay(1);
  }
  report("wrote", table[0]);
}

CASE(region_over_kernel) {
  void *base = (void *)((uintptr_t)&pxCurrentTCB & ~1023u);
  allocate((MemoryRegion_t){base, 1024, portMPU_REGION_READ_WRITE}, none);
}

CASE(region_over_stack) {
  allocate((MemoryRegion_t)READ_ONLY(__get_PSP() & ~31u, 32), none);
}

CASE(misaligned_region) {
  allocate((MemoryRegion_t)READ_ONLY(&table[8], 64), none);
}

CASE(too_many_regions) {
  allocate(none, whole_table);
}

#endif
