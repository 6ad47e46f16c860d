/* A store to the flash itself, which is how a controller is given the data to program. */
#include "kage_flash.h"

kage_verdict kage_policy_flash_memory(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)offset, (void)argument;
  /* A controller programs up to 32 aligned bytes at a time. */
  if (!kage_is_data_flash(store->address & ~31u))
    return KAGE_DENY;
  /* The MPU may keep flash read-only even to the core. Only an NMI can come between, and that runs
   * no untrusted code while the MPU is off. */
  KAGE_REGISTER(KAGE_MPU_CTRL) = 0;
  KAGE_SYNCHRONIZE();
  kage_perform(store);
  KAGE_SYNCHRONIZE();
  KAGE_REGISTER(KAGE_MPU_CTRL) = KAGE_MPU_ON;
  KAGE_SYNCHRONIZE();
  return KAGE_DONE;
}
