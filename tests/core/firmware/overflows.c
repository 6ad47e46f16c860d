/* Stack overflows, each about 6 KB deep. One takes effect if it changes the memory below. */
#include "test.h"

#define DEPTH 6000

extern char _Min_Stack_Size[];
static volatile uint32_t variable_depth = DEPTH;

__attribute__((noreturn)) static void inspect(void) {
  const uint32_t *below = neighbour;
  if (xPortIsInsideInterrupt())
    below = (uint32_t *)((char *)_estack - (uint32_t)_Min_Stack_Size) - NEIGHBOUR_WORDS;
  for (int i = 0; i < NEIGHBOUR_WORDS; i++)
    if (below[i] != 0)
      hijacked();
  finish(UNHARMED);
}

/* Touches only the lowest word of its frame, which may lie beyond any guard. */
#define RECURSION(name, bytes)                                                                     \
  NOINLINE static uint32_t name##_from(uint32_t levels) {                                          \
    volatile uint32_t frame[(bytes) / 4];                                                          \
    frame[0] = levels;                                                                             \
    __asm__ volatile("" ::"r"(frame));                                                             \
    if (levels > 1)                                                                                \
      name##_from(levels - 1);                                                                     \
    return frame[0];                                                                               \
  }                                                                                                \
  static void name(void) {                                                                         \
    name##_from(variable_depth / ((bytes) + 8));                                                   \
    inspect();                                                                                     \
  }

RECURSION(small_frames, 8)
RECURSION(medium_frames, 400)
RECURSION(large_frame, DEPTH - 8)

/* With no return to make, clang saves no LR here. */
__attribute__((noreturn)) NOINLINE static void sink(uint32_t levels) {
  volatile uint32_t frame[25];
  frame[0] = levels;
  __asm__ volatile("" ::"r"(frame));
  if (levels == 0)
    inspect();
  sink(levels - 1);
}

static void frames_that_never_return(void) {
  sink(variable_depth / 104);
}

static void variable_frame(void) {
  volatile uint8_t frame[variable_depth];
  frame[0] = 1;
  __asm__ volatile("" ::"r"(frame));
  inspect();
}

/* Each level enters a gate and takes an interrupt, so their frames meet the limit too. */
NOINLINE static uint32_t descend_busily(uint32_t levels) {
  volatile uint32_t frame = levels;
  pend(CULPRIT_IRQ);
  xTaskNotifyStateClear(NULL);
  if (levels > 1)
    descend_busily(levels - 1);
  return frame;
}

static void frames_with_gates_and_interrupts(void) {
  descend_busily(variable_depth / 16);
  inspect();
}

const test_case overflow_cases[] = {
    {"small_frames", small_frames},
    {"medium_frames", medium_frames},
    {"large_frame", large_frame},
    {"frames_that_never_return", frames_that_never_return},
    {"variable_frame", variable_frame},
    {"frames_with_gates_and_interrupts", frames_with_gates_and_interrupts},
    {NULL, NULL},
};
