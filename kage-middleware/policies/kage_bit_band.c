/* A bit-band alias has a word for each bit of its target. The MPU sees only the alias's address, so
 * a store there becomes the read, modify and write that it stands for, and is judged as that. */
#include "kage_policy.h"

kage_verdict kage_policy_bit_band(kage_store *store, uint32_t offset, uint32_t target) {
  uint32_t byte = target + offset / 32;
  uint32_t bit = 1u << (offset / 4 % 32);
  uint32_t word = KAGE_REGISTER(byte & ~3u);
  word = store->value & 1 ? word | bit : word & ~bit;
  store->address = byte & -store->bytes;
  store->value = word >> 8 * (store->address & 3);
  return KAGE_REDIRECT;
}
