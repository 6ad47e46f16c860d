/* A register with some dangerous bits among harmless ones, such as SYSCFG's memory remap. The
 * plan's argument is the mask of the bits that must keep their value. */
#include "kage_policy.h"

void kage_widen(kage_store *store) {
  if (store->bytes == 4)
    return;
  uint32_t shift = 8 * (store->address & 3);
  uint32_t lanes = ((1u << 8 * store->bytes) - 1) << shift;
  store->address &= ~3u;
  store->value = (KAGE_REGISTER(store->address) & ~lanes) | (store->value << shift & lanes);
  store->bytes = 4;
}

kage_verdict kage_policy_keep_bits(kage_store *store, uint32_t offset, uint32_t kept) {
  (void)offset;
  kage_widen(store);
  return kage_allow_if(((store->value ^ KAGE_REGISTER(store->address)) & kept) == 0);
}
