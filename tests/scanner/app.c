/* Holds each construct that the hardener treats in a way of its own. It is scanned, never run. */
#include "main.h"

#include "FreeRTOS.h"
#include "queue.h"
#include "task.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <string.h>

#define SEPARATE __attribute__((noinline))

volatile int input;
static atomic_int events;
static jmp_buf restart;

SEPARATE static void consume(char *bytes, int count) {
  memset(bytes, input, count);
  input = bytes[input];
}

SEPARATE static void large_frames(void) {
  char medium[300];
  consume(medium, sizeof medium);
}

SEPARATE static void huge_frame(void) {
  char huge[1500];
  consume(huge, sizeof huge);
}

SEPARATE static void dynamic_frame(void) {
  char bytes[input];
  consume(bytes, sizeof bytes);
}

SEPARATE static void give_up(void) {
  longjmp(restart, 1);
}

static void (*volatile action)(void) = large_frames;

static void serve(void *queue) {
  setjmp(restart);
  for (int command; xQueueReceive(queue, &command, portMAX_DELAY);) {
    switch (command) {
    case 0:
      action();
      break;
    case 1:
      action = huge_frame;
      break;
    case 2:
      dynamic_frame();
      break;
    case 3:
      atomic_fetch_add(&events, input);
      break;
    case 4:
      HAL_NVIC_EnableIRQ(input);
      break;
    case 5:
      give_up();
      break;
    }
  }
}

void app_start(void) {
  xTaskCreate(serve, "serve", 1024, xQueueCreate(1, sizeof(int)), 1, NULL);
}
