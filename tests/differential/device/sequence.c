/* Gives a random Thumb-2 sequence its inputs, and digests all that it may have changed. */
#include "runner.h"

/* As in thumb.py. */
#define SCRATCH ((uint32_t *)0x20016000)
#define SCRATCH_WORDS 56

#define FP_REGISTERS 32

static uint32_t state;

static void fill(uint32_t *words, size_t count) {
  while (count--) {
    state = state * 1664525u + 1013904223u;
    *words++ = state ^ state >> 15;
  }
}

static void digest_words(const uint32_t *words, size_t count) {
  while (count--) {
    digest(*words++);
  }
}

/* Returns the values for s0 to s31, the flags, r0 to r12 and lr. */
const uint32_t *sequence_begin(uint32_t *frame, size_t bytes, uint32_t seed) {
  static uint32_t registers[FP_REGISTERS + 15];
  state = seed;
  fill(frame, bytes / 4);
  fill(SCRATCH, SCRATCH_WORDS);
  fill(registers, sizeof registers / 4);
  return registers;
}

/* `pushed` has the live registers and then the frame. The FP registers lie just below it. */
void sequence_end(const uint32_t *pushed, size_t bytes, uint32_t flags) {
  digest_words(pushed - FP_REGISTERS, FP_REGISTERS + bytes / 4);
  digest_words(SCRATCH, SCRATCH_WORDS);
  digest(flags);
}
