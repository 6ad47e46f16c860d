/* The registers of the system control block that have dangerous values as well as useful ones. */
#include "kage_internal.h"
#include "kage_policy.h"

#define ACTLR_DISFPCA (1u << 8) /* would leave FP state out of every frame */
#define AIRCR_CORE_ONLY 3u      /* VECTRESET and VECTCLRACTIVE */
#define SHCSR_ENABLES 0x70000u
#define DEMCR_MONITOR 0xf0000u
#define FPCCR_ASPEN (1u << 31)

#define INDEX(address) (((address) - KAGE_VTOR) / 4)

/* SystemInit points VTOR at the start of flash or of the image, or at the table that it knows. Code
 * that is about to leave for a bootloader points it there. */
static bool is_expected(uint32_t table) {
  return table == KAGE_FLASH_START || table == (uint32_t)__kage_vectors ||
         table == (uint32_t)__kage_handlers || kage_is_bootloader(table);
}

kage_verdict kage_policy_scb(kage_store *store) {
  kage_widen(store);
  uint32_t value = store->value;
  switch (INDEX(store->address)) {
  case INDEX(KAGE_ACTLR):
    return kage_policy_keep_bits(store, 0, ACTLR_DISFPCA);
  case INDEX(KAGE_VTOR):
    return is_expected(value) ? KAGE_DONE : KAGE_DENY;
  case INDEX(KAGE_AIRCR):
    return kage_allow_if(!(value & AIRCR_CORE_ONLY));
  case INDEX(KAGE_CCR):
    return kage_policy_keep_bits(store, 0, ~KAGE_CCR_TRAPS);
  case INDEX(KAGE_SHPR1): /* Faults stay highest, so no interrupt runs during an emulated store. */
  case INDEX(KAGE_CPACR): /* Boot has set it to what the core was built for. */
    return KAGE_DONE;
  case INDEX(KAGE_SHPR3): /* PendSV stays lowest. */
    store->value |= KAGE_PENDSV_LOWEST;
    return KAGE_ALLOW;
  case INDEX(KAGE_SHCSR): /* A caller's copy of which exceptions are active is stale at best. */
    store->value = (KAGE_REGISTER(KAGE_SHCSR) & ~SHCSR_ENABLES) | (value & SHCSR_ENABLES);
    return KAGE_ALLOW;
  case INDEX(KAGE_DEMCR):
    return kage_policy_keep_bits(store, 0, DEMCR_MONITOR);
  case INDEX(KAGE_FPCCR): /* Whether stacking is lazy changes only its timing. */
    return value & FPCCR_ASPEN ? KAGE_DONE : KAGE_DENY;
  default:
    return KAGE_DENY;
  }
}
