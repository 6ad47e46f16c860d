#include "main.h"

#include "FreeRTOS.h"
#include "task.h"

#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

#define SUITE_STACK_WORDS 768

uint32_t bench_started, bench_spans[BENCH_MAX_SPANS], bench_count;

/* The FreeRTOS-MPU build is for QEMU alone: its unprivileged tasks may not read DWT. */
__attribute__((noinline)) uint32_t bench_now(void) {
  return portUSING_MPU_WRAPPERS ? *(volatile uint32_t *)&bench_count : DWT->CYCCNT;
}

void bench_report(const char *name) {
  printf("bench %s", name);
  for (uint32_t i = 0; i < bench_count; i++) {
    printf(" %lu", (unsigned long)bench_spans[i]);
  }
  printf("\n");
  bench_count = 0;
}

static void run(void *unused) {
  (void)unused;
  bench_suite();
  printf("unused heap %u\n", (unsigned)xPortGetMinimumEverFreeHeapSize());
  printf("finished\n");
  exit(0);
}

void app_start(void) {
  CoreDebug->DEMCR |= CoreDebug_DEMCR_TRCENA_Msk;
  DWT->CTRL |= DWT_CTRL_CYCCNTENA_Msk;
  xTaskCreate(run, "suite", SUITE_STACK_WORDS, NULL, BENCH_PRIORITY | portPRIVILEGE_BIT, NULL);
}
