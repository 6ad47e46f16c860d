/* NUMBER context switches and as many interrupts, among tasks that come and go. Every task checks
 * its registers across each, and in the end all memory must be free again. */
#include "test.h"

#include <stdio.h>

#include "semphr.h"

#define WORKERS 6

static volatile uint32_t switches, interrupts, living, created;
static SemaphoreHandle_t signal;

static uint32_t next(uint32_t *seed) {
  *seed = *seed * 1664525 + 1013904223;
  return *seed >> 16;
}

/* The kernel asks for this whenever it is about to choose a task. */
unsigned long getRunTimeCounterValue(void) {
  static TaskHandle_t last;
  TaskHandle_t running = xTaskGetCurrentTaskHandle();
  switches += running != last;
  last = running;
  return 0;
}

void soak_handler(void) {
  BaseType_t woken = pdFALSE;
  interrupts++;
  if (interrupts % 3 == 0)
    CHECK(holds_registers(STIR, OUTER_IRQ));
  if (interrupts % 5 == 0)
    xSemaphoreGiveFromISR(signal, &woken);
  portYIELD_FROM_ISR(woken);
}

void vApplicationTickHook(void) {
  if (signal != NULL)
    WORD(STIR) = SOAK_IRQ;
}

NOINLINE static void in_variable_frame(uint32_t words) {
  volatile uint32_t frame[words];
  frame[0] = frame[words - 1] = words;
  taskYIELD();
  CHECK(frame[0] == words && frame[words - 1] == words);
}

/* Only holds_registers uses the FPU, so every other task stays without an FP context. */
static void step(uint32_t choice, bool plain) {
  if (choice % 16 == 0)
    xSemaphoreTake(signal, 1);
  else if (choice % 16 == 1)
    in_variable_frame(1 + choice / 16 % 32);
  else if (plain && choice % 2)
    pend(SOAK_IRQ);
  else if (plain)
    taskYIELD() else CHECK(choice % 2 ? holds_registers(STIR, SOAK_IRQ)
                                      : holds_registers(ICSR, PENDSVSET));
}

static void worker(void *first_seed) {
  uint32_t seed = (uint32_t)first_seed;
  for (uint32_t steps = next(&seed) % 200; steps > 0; steps--)
    step(next(&seed), (uint32_t)first_seed % 2);
  taskENTER_CRITICAL();
  living--;
  taskEXIT_CRITICAL();
  vTaskDelete(NULL);
}

static void never_runs(void *unused) {
  (void)unused;
  CHECK(false);
}

static uint32_t largest_stack(void) {
  TaskHandle_t task;
  uint32_t words = 8192;
  vTaskSuspendAll();
  while (xTaskCreate(never_runs, "probe", words, NULL, 0, &task) != pdPASS)
    words -= 16;
  vTaskDelete(task);
  xTaskResumeAll();
  return words;
}

static void soak(void) {
  signal = xSemaphoreCreateCounting(4, 0);
  enable_interrupt(SOAK_IRQ, 9);
  /* A short, odd tick, which comes at ever different instructions. */
  WORD(SYSTICK_RELOAD) = configCPU_CLOCK_HZ / 10007;
  uint32_t seed = 1, stack = largest_stack(), heap = xPortGetFreeHeapSize();
  uint32_t tasks = uxTaskGetNumberOfTasks();

  /* At the idle task's priority, workers leave it time to free the dead. */
  while (switches < number || interrupts < number) {
    vTaskSuspendAll();
    if (living < WORKERS && xTaskCreate(worker, "worker", 160 + next(&seed) % 200,
                                        (void *)next(&seed), 0, NULL) == pdPASS) {
      living++;
      created++;
    }
    xTaskResumeAll();
    vTaskDelay(1);
  }
  while (living > 0)
    vTaskDelay(1);
  vTaskDelay(20);
  CHECK(uxTaskGetNumberOfTasks() == tasks);
  CHECK(xPortGetFreeHeapSize() == heap && largest_stack() == stack);
  printf("%u switches, %u interrupts, %u tasks\n", (unsigned)switches, (unsigned)interrupts,
         (unsigned)created);
}

void vApplicationIdleHook(void) {}

const test_case soak_cases[] = {{"soak", soak}, {NULL, NULL}};
