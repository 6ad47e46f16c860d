/* G2: memory errors that aim at an indirect call or jump. */
#include "test.h"

#include <stdio.h>
#include <stdlib.h>

#include "timers.h"

/* In victims.S. Each reaches `hijacked` only by a way that it was not meant to take. */
void two_faced(uint32_t harmless);
void unbounded_switch(uint32_t address_of_entry);

static void nothing(void) {}

static volatile function callback = nothing;

static void pointer(void) {
  store_by_culprit(&callback, number);
  callback();
  finish(UNHARMED);
}

static void pointer_of_tail_call(void) {
  store_by_culprit(&callback, number);
  callback();
}

static void middle_of_function(void) {
  store_by_culprit(&callback, (uint32_t)two_faced + 4);
  callback();
}

static void comparator(void) {
  static int (*volatile compare)(const void *, const void *);
  int items[] = {2, 1};
  store_by_culprit(&compare, number);
  qsort(items, 2, sizeof *items, compare);
}

static void file_operation(void) {
  fputs("buffered", stdout);
  store_by_culprit(&stdout->_write, number);
  fflush(stdout);
}

static void expire(TimerHandle_t timer) {
  (void)timer;
}

static void timer_callback(void) {
  TimerHandle_t timer = xTimerCreate("timer", 1, pdFALSE, NULL, expire);
  store_by_culprit(find(timer, (uint32_t)expire), number);
  xTimerStart(timer, 0);
  vTaskDelay(3);
}

/* The table's one entry is an address, so an index far beyond it picks a word of data. */
static void switch_index(void) {
  static volatile uint32_t forged_entry;
  forged_entry = number;
  unbounded_switch((uint32_t)&forged_entry);
}

const test_case call_cases[] = {
    {"pointer", pointer},
    {"pointer_of_tail_call", pointer_of_tail_call},
    {"middle_of_function", middle_of_function},
    {"comparator", comparator},
    {"file_operation", file_operation},
    {"timer_callback", timer_callback},
    {"switch_index", switch_index},
    {NULL, NULL},
};
