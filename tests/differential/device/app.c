/* Runs each case and prints one line for it. A second task preempts it at every tick. */
#include "runner.h"

#include "FreeRTOS.h"
#include "task.h"

#include <stdio.h>
#include <stdlib.h>

#define STACK_WORDS 4096

static uint32_t result;
static volatile unsigned current;

void digest(uint64_t value) {
  result = (result << 7 | result >> 25) * 0x01000193u ^ (uint32_t)value;
  result = (result << 7 | result >> 25) * 0x01000193u ^ (uint32_t)(value >> 32);
}

void digest_bytes(const volatile void *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    digest(((const volatile uint8_t *)bytes)[i]);
  }
}

static void run(void *unused) {
  (void)unused;
  while (cases[current]) {
    result = 1;
    cases[current]();
    vTaskSuspendAll();
    printf("case %lx\n", (unsigned long)result);
    current++;
    xTaskResumeAll();
  }
  exit(0);
}

static void supervise(void *unused) {
  (void)unused;
  for (;; current++) {
    TaskHandle_t runner;
    configASSERT(xTaskCreate(run, "cases", STACK_WORDS, NULL, 1, &runner) == pdPASS);
    for (unsigned waited = 0; waited < patience; waited++) {
      unsigned before = current;
      vTaskDelay(1);
      waited = current == before ? waited : 0;
    }
    vTaskDelete(runner);
    printf("case abandoned\n");
  }
}

void HardFault_Handler(void) {
  _Exit(1);
}

void app_start(void) {
  xTaskCreate(supervise, "supervisor", 256, NULL, 2, NULL);
}
