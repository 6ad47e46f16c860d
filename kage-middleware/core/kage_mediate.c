/* Stores to the registers that could undo a guarantee. The plan says which policy has which range,
 * and the calls are direct, so an image holds only the policies of its chip. */
#include "kage_internal.h"
#include "kage_policy.h"

#define SRAM 0x20000000u
#define SRAM_BYTES 0x02000000u

static kage_verdict judge(kage_store *store) {
  uint32_t address = store->address;
  if (address - KAGE_PPB < KAGE_PPB_BYTES)
    return kage_policy_system(store);
#define JUDGE(start, size, policy, argument)                                                       \
  if (address - (start) < (size))                                                                  \
    return kage_policy_##policy(store, address - (start), argument);
  KAGE_MEDIATED_RANGES(JUDGE)
  return KAGE_UNMEDIATED;
}

void kage_perform(const kage_store *store) {
  if (store->bytes == 4)
    *(volatile uint32_t *)store->address = store->value;
  else if (store->bytes == 2)
    *(volatile uint16_t *)store->address = store->value;
  else
    *(volatile uint8_t *)store->address = store->value;
}

bool kage_mediate(kage_store *store, uint32_t pc) {
  const uint32_t address = store->address, value = store->value;
  /* Left to the MPU, which denies it if any of its bytes is mediated. */
  if (address & (store->bytes - 1))
    return false;
  kage_verdict verdict;
  do
    verdict = judge(store);
  while (verdict == KAGE_REDIRECT);

  if (verdict == KAGE_UNMEDIATED) {
    if (store->address == address)
      return false;
    bool open = kage_is_untrusted(store->address, store->bytes) ||
                kage_is_open_peripheral(store->address, store->bytes);
    verdict = kage_allow_if(open);
  }
  if (verdict == KAGE_DENY)
    kage_stop(KAGE_DENIED_REGISTER, pc, address, value);
  if (verdict == KAGE_ALLOW)
    kage_perform(store);
  return true;
}

/* Returns where the caller of __kage_mediate goes on: at its store, or past it. */
uint32_t kage_announced_store(const uint32_t *r0_to_r12, uint32_t pc) {
  kage_instruction instruction = kage_decode_store(pc);
  uint32_t address = r0_to_r12[instruction.base] + instruction.offset;
  /* Most of a driver's stores go to its own handle. */
  if (address - SRAM < SRAM_BYTES || instruction.bytes == 0)
    return pc;
  kage_store store = {address, r0_to_r12[instruction.source], instruction.bytes};
  return kage_mediate(&store, pc) ? pc + 4 : pc;
}
