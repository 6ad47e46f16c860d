/* An unprivileged store, as the mediator decodes it and as a policy judges it. */
#ifndef KAGE_STORE_H
#define KAGE_STORE_H

#include "kage_cpu.h"

typedef struct {
  uint32_t base, source; /* register numbers */
  uint32_t offset;
  uint32_t bytes; /* 0 for any other instruction */
} kage_instruction;

typedef struct {
  uint32_t address;
  uint32_t value;
  uint32_t bytes; /* 1, 2 or 4; a policy sees only aligned stores */
} kage_store;

/* STRBT, STRHT and STRT:   1111 1000 0 size:2 0 Rn:4   Rt:4 1110 offset:8 */
KAGE_INLINE kage_instruction kage_decode_store(uint32_t pc) {
  const uint16_t *code = (const uint16_t *)pc;
  uint32_t first = code[0], second = code[1];
  bool is_store = (first & 0xff90) == 0xf800 && (second & 0x0f00) == 0x0e00;
  return (kage_instruction){first & 15, second >> 12, second & 0xff,
                            is_store ? 1u << (first >> 5 & 3) & 7 : 0};
}

/* Applies the policy of the store's address, with interrupts masked, and reports a denial against
 * `pc`. Returns false, having done nothing, if the address is not mediated. */
bool kage_mediate(kage_store *store, uint32_t pc);

#endif
