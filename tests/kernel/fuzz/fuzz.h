#ifndef FUZZ_H
#define FUZZ_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const char *name;
  void (*make)(void);
  uint8_t weight;
  bool from_handler;
} call;

extern const call calls[], wait_on_null;
extern const uint32_t call_count;

uint32_t random_below(uint32_t bound);
void worker(void *unused);
void make_room_to_start(void);

/* NULL, or the invariant that no longer holds. Call it with interrupts masked. */
const char *broken_invariant(void);

#endif
