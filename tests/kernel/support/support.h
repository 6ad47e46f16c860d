/* What the kernel's test programs share. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include "main.h"

#include "FreeRTOS.h"
#include "event_groups.h"
#include "message_buffer.h"
#include "queue.h"
#include "semphr.h"
#include "task.h"
#include "timers.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SINCE(major, minor)                                                                        \
  (tskKERNEL_VERSION_MAJOR * 100 + tskKERNEL_VERSION_MINOR >= (major) * 100 + (minor))

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Task priorities around that of the task which runs the cases. */
enum { LOW = 1, MAIN = 2, HIGH = 3, HIGHER = 4 };

/* kernel_cases.py leaves a case's address and its argument here, which neither build uses. */
#define INPUT ((const volatile uintptr_t *)SRAM2_BASE)

typedef void (*test_case)(void);

/* Starts the definition of a case. */
#define CASE(name)                                                                                 \
  void name(void);                                                                                 \
  __attribute__((constructor)) static void offer_##name(void) {                                    \
    offer_case(name);                                                                              \
  }                                                                                                \
  void name(void)

void offer_case(test_case offered);
test_case chosen_case(void);

TaskHandle_t spawn(TaskFunction_t entry, UBaseType_t priority, void *argument);

/* A task entry that blocks for good. */
void park(void *unused);

/* Runs `work` in an interrupt handler at a priority that may call the kernel, or at one above. */
void in_handler(void (*work)(void));
void in_urgent_handler(void (*work)(void));

#endif
