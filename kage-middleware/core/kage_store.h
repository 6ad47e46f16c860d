/* An unprivileged store, as a policy judges it. */
#ifndef KAGE_STORE_H
#define KAGE_STORE_H

#include "kage_cpu.h"

typedef struct {
  uint32_t address;
  uint32_t value;
  uint32_t bytes; /* 1, 2 or 4; a policy sees only aligned stores */
} kage_store;

/* Applies the policy of the store at `pc`, with interrupts masked, and reports a denial.
 * `registers` are indexed by their numbers. Returns false, having done nothing, unless the
 * instruction is an unprivileged store to a mediated address. */
bool kage_mediate(const uint32_t *registers, uint32_t pc);

#endif
