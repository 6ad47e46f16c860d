/* A register with some dangerous bits among harmless ones, such as SYSCFG's memory remap. The
 * plan's argument is the mask of the bits that must keep their value. */
#include "kage_policy.h"

uint32_t kage_word_after(const kage_store *store) {
  if (store->bytes == 4)
    return store->value;
  uint32_t shift = 8 * (store->address & 3);
  uint32_t lanes = ((1u << 8 * store->bytes) - 1) << shift;
  return (KAGE_REGISTER(store->address & ~3u) & ~lanes) | (store->value << shift & lanes);
}

kage_verdict kage_policy_keep_bits(kage_store *store, uint32_t offset, uint32_t kept) {
  (void)offset;
  /* As a whole word, because some buses copy a narrow store into every lane. */
  store->value = kage_word_after(store);
  store->address &= ~3u;
  store->bytes = 4;
  return kage_allow_if(((store->value ^ KAGE_REGISTER(store->address)) & kept) == 0);
}
