#ifndef KERNEL_H
#define KERNEL_H

#include "FreeRTOS.h"
#include "task.h"

#include "bench.h"

/* The median of the rounds is taken, since the first one may start a task. */
#define ROUNDS 5
#define EACH_ROUND for (int round = 0; round < ROUNDS; round++)

/* Returns just after a tick. A case is over before the next one. */
static inline void await_tick(void) {
  vTaskDelay(1);
}

void time_tasks(void);
void time_interrupts(void);
void time_mediated_writes(void);

#endif
