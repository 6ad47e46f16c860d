/* What the debugger steps through. The session finds its lines by the words in these comments. */
#include "main.h"

#include "FreeRTOS.h"
#include "task.h"

#include <stdlib.h>

#define NOINLINE __attribute__((noinline))

typedef struct {
  int count;
  short history[4];
  float mean;
} tally;

volatile int input = 5;
volatile int result;
int (*volatile operation)(int, tally *);

NOINLINE void record(tally *into, int value) {
  into->history[into->count % 4] = (short)value; /* in record */
  into->count++;
  into->mean = (into->mean + (float)value) / 2;
}

static inline int doubled(int value) {
  result = value;
  return 2 * result;
}

NOINLINE int descend(int depth, tally *into) {
  if (depth == 0) {
    record(into, input); /* at the bottom */
    return into->count;
  }
  int below = descend(depth - 1, into);
  record(into, doubled(below));
  return below + depth;
}

NOINLINE int choose(int kind, tally *into) {
  switch (kind) { /* in choose */
  case 2:
    return into->count;
  case 3:
    return into->history[1] * 3;
  case 4:
    into->count = 0;
    break;
  case 5:
    record(into, 55);
    break;
  case 6:
    return 66;
  }
  return kind + 1;
}

NOINLINE int sized(int length) {
  volatile int values[length]; /* in sized */
  values[0] = length;
  values[length - 1] = 9;
  return values[0] + values[length - 1];
}

NOINLINE int spacious(int index) {
  volatile char bytes[600];
  bytes[index] = 7; /* in spacious */
  return bytes[index];
}

NOINLINE void write_registers(void) {
  NVIC->IP[TIM2_IRQn] = 0x80; /* in write_registers */
  NVIC->IP[TIM3_IRQn] = 0x60;
  SCB->CPACR |= 0xfu << 20;
  NVIC_EnableIRQ(TIM2_IRQn);
  NVIC_EnableIRQ(TIM3_IRQn);
}

NOINLINE void interrupt(IRQn_Type number) {
  NVIC->ISPR[0] = 1u << number;
  __DSB();
  __ISB();
  result = number;
}

void TIM3_IRQHandler(void) {
  result = 3; /* in the inner handler */
}

void TIM2_IRQHandler(void) {
  tally local = {.count = input, .mean = 1.5f};
  record(&local, 2); /* in the outer handler */
  interrupt(TIM3_IRQn);
  result = local.count + local.history[input % 4];
}

NOINLINE void doze(TickType_t ticks) {
  vTaskDelay(ticks); /* before the kernel */
  result = (int)ticks;
}

NOINLINE void prioritise(void) {
  vTaskPrioritySet(NULL, 1); /* before the gate */
  result = 1;
}

/* It computes in float, so that its saved frame is the long one. */
static void sleeper(void *unused) {
  (void)unused;
  for (;;) {
    doze((TickType_t)((float)input * 200.5f));
  }
}

NOINLINE void misbehave(void) {
  volatile uint32_t *volatile target = (uint32_t *)SCB->VTOR;
  if (input == 6) {
    *target = 0; /* the forbidden store */
  }
  if (input == 7) {
    operation = (int (*)(int, tally *))((uintptr_t)choose + 4);
    operation(0, NULL); /* the forbidden call */
  }
  if (input == 8) {
    vTaskSuspend((TaskHandle_t)target); /* the forbidden handle */
  }
  if (input == 9) {
    __builtin_trap();
  }
  result = 0;
}

void HardFault_Handler(void) {
  exit(result); /* in the fault handler */
}

void kage_on_violation(const void *violation) {
  result = violation != NULL; /* in the hook */
}

NOINLINE void work(void) {
  tally seen = {0};
  operation = choose;
  int total = descend(2, &seen);
  total += operation(input, &seen);
  total += sized(input);
  total += spacious(input);
  write_registers();
  interrupt(TIM2_IRQn);
  doze(2);
  prioritise();
  misbehave();
  result = total + seen.count;
}

static void worker(void *unused) {
  (void)unused;
  for (;;) {
    work();
  }
}

void app_start(void) {
  xTaskCreate(worker, "worker", 512, NULL, 1, NULL);
  xTaskCreate(sleeper, "sleeper", 256, NULL, 2, NULL);
}
