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

bool kage_mediate(const uint32_t *registers, uint32_t pc) {
  /* STRBT, STRHT and STRT:   1111 1000 0 size:2 0 Rn:4   Rt:4 1110 offset:8 */
  const uint32_t first = ((const uint16_t *)pc)[0], second = ((const uint16_t *)pc)[1];
  const uint32_t address = registers[first & 15] + (second & 0xff);
  /* Most of a driver's stores go to its own handle. */
  if (address - SRAM < SRAM_BYTES || (first & 0xff90) != 0xf800 || (second & 0x0f00) != 0x0e00)
    return false;
  const uint32_t value = registers[second >> 12];
  kage_store store = {address, value, 1u << (first >> 5 & 3)};
  /* Left to the MPU, which denies it if any of its bytes is mediated. */
  if (address & (store.bytes - 1))
    return false;

  kage_verdict verdict;
  do
    verdict = judge(&store);
  while (verdict == KAGE_REDIRECT);
  if (verdict == KAGE_UNMEDIATED) {
    if (store.address == address)
      return false;
    verdict = kage_allow_if(kage_is_open_peripheral(store.address, store.bytes));
  }
  if (verdict == KAGE_DENY)
    kage_stop(KAGE_DENIED_REGISTER, pc, address, value);
  if (verdict == KAGE_ALLOW)
    kage_perform(&store);
  return true;
}
