/* The registers of the system control block that have dangerous values as well as useful ones. */
#include "kage_internal.h"
#include "kage_policy.h"

#define AIRCR_CORE_ONLY 3u /* VECTRESET and VECTCLRACTIVE */
#define SHCSR_ENABLES 0x70000u
#define FPCCR_ASPEN (1u << 31)
#define DEMCR_MONITOR 0xf0000u

/* PendSV stays lowest, whatever else the store sets. */
static kage_verdict set_priorities(kage_store *store) {
  uint32_t lane = KAGE_PENDSV_PRIORITY - store->address;
  if (lane < store->bytes)
    store->value |= 0xffu << 8 * lane;
  return KAGE_ALLOW;
}

/* The other bits say which exceptions are active. A caller's copy of them is stale at best. */
static kage_verdict enable_faults(kage_store *store) {
  uint32_t enables = kage_word_after(store) & SHCSR_ENABLES;
  KAGE_REGISTER(KAGE_SHCSR) = (KAGE_REGISTER(KAGE_SHCSR) & ~SHCSR_ENABLES) | enables;
  return KAGE_DONE;
}

/* SystemInit points VTOR at the start of the image, or at the table that it knows. Code that is
 * about to leave for a bootloader points it there. */
static kage_verdict keep_vectors(uint32_t table) {
  bool ours = table == (uint32_t)__kage_vectors || table == (uint32_t)__kage_handlers;
  return ours || kage_is_bootloader(table) ? KAGE_DONE : KAGE_DENY;
}

kage_verdict kage_policy_scb(kage_store *store) {
  uint32_t kept;
  switch (store->address & ~3u) {
  case KAGE_VTOR:
    return keep_vectors(kage_word_after(store));
  case KAGE_AIRCR:
    return kage_allow_if(store->bytes == 4 && !(store->value & AIRCR_CORE_ONLY));
  case KAGE_SHPR1: /* Faults stay highest, so that no interrupt runs during an emulated store. */
    return KAGE_DONE;
  case KAGE_SHPR3:
    return set_priorities(store);
  case KAGE_SHCSR:
    return enable_faults(store);
  case KAGE_CPACR: /* Boot has set it to what the core was built for. */
    return KAGE_DONE;
  case KAGE_CCR:
    kept = ~KAGE_CCR_TRAPS;
    break;
  case KAGE_DEMCR:
    kept = DEMCR_MONITOR;
    break;
  case KAGE_FPCCR: /* Whether stacking is lazy changes only its timing. */
    return kage_word_after(store) & FPCCR_ASPEN ? KAGE_DONE : KAGE_DENY;
  default:
    return KAGE_DENY;
  }
  return kage_policy_keep_bits(store, 0, kept);
}
