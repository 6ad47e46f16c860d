/* G1: memory errors that aim at a function's return. */
#include "test.h"

#include <string.h>

static uint32_t *volatile escaped;
static volatile size_t too_many = 48, few = 4;

NOINLINE static uint32_t lose_return_address(bool the_one_in_use) {
  volatile uint32_t local = 0;
  volatile void *from = the_one_in_use ? SHADOW(&local) : &local;
  store_by_culprit(find(from, (uint32_t)__builtin_return_address(0)), number);
  return local;
}

static void saved_lr(void) {
  lose_return_address(false);
  finish(UNHARMED);
}

static void return_slot(void) {
  lose_return_address(true);
  finish(UNHARMED);
}

NOINLINE static void copy_too_much(const uint32_t *input) {
  uint32_t buffer[2];
  escaped = buffer;
  memcpy(escaped, input, too_many);
  escaped = NULL;
}

static void buffer_overrun(void) {
  uint32_t input[12];
  for (int i = 0; i < 12; i++)
    input[i] = number;
  copy_too_much(input);
  finish(UNHARMED);
}

NOINLINE static void arrive(void) {
  finish(UNHARMED);
}

/* The callee of a tail call returns through the LR that this function has reloaded. */
NOINLINE static void lose_return_address_then_jump(void) {
  volatile uint32_t local = 0;
  store_by_culprit(find(&local, (uint32_t)__builtin_return_address(0)), number);
  taskYIELD();
  vPortEnterCritical();
}

static void saved_lr_of_tail_call(void) {
  lose_return_address_then_jump();
  arrive();
}

/* Both compilers keep a frame with an array of variable length in r7, which this function saves. */
NOINLINE static uint32_t lose_frame_pointer(uint32_t frame) {
  static uint32_t forged[64];
  volatile uint32_t local = 0;
  for (int i = 0; i < 64; i++)
    forged[i] = number;
  __asm__ volatile("" ::: "r7");
  uint32_t *saved = (uint32_t *)&local;
  while (WORD(saved) != frame)
    saved++;
  store_by_culprit(saved, (uint32_t)&forged[48]);
  return local;
}

NOINLINE static void use_frame_pointer(void) {
  uint32_t array[few], frame;
  escaped = array;
  __asm__ volatile("mov %0, r7" : "=r"(frame));
  lose_frame_pointer(frame);
  escaped = NULL;
}

static void frame_pointer(void) {
  use_frame_pointer();
  finish(UNHARMED);
}

/* A length that wraps round moves SP up, so the array lies over the frames of the callers. */
NOINLINE static void use_negative_length(void) {
  volatile uint32_t array[-few];
  for (int i = -12; i < 4; i++)
    array[i] = number;
  __asm__ volatile("" ::"r"(array) : "lr", "memory");
}

static void negative_length(void) {
  use_negative_length();
  finish(UNHARMED);
}

const test_case return_cases[] = {
    {"saved_lr", saved_lr},
    {"return_slot", return_slot},
    {"buffer_overrun", buffer_overrun},
    {"saved_lr_of_tail_call", saved_lr_of_tail_call},
    {"frame_pointer", frame_pointer},
    {"negative_length", negative_length},
    {NULL, NULL},
};
