/* The flash controller of the G4, L4, WB and WL, which erases pages by number. */
#include "kage_flash.h"

/* Below OPTKEYR lie the latency, and the keys to power-down and to CR. */
enum { OPTKEYR = 0x0c, SR = 0x10, CR = 0x14, ECCR = 0x18 };

#define PAGE(control) ((control) >> 3 & 0xff)
#define BKER (1u << 11)
#define STRT (1u << 16)
#define MASS_ERASE (1u << 2 | 1u << 15)
#define OPTSTRT (1u << 17)

kage_verdict kage_policy_flash_l4(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)argument;
  if (offset != CR)
    return kage_allow_if(offset < OPTKEYR || offset == SR || offset == ECCR);
  uint32_t control = store->value;
  if (store->bytes != 4 || control & (MASS_ERASE | OPTSTRT))
    return KAGE_DENY;
  return kage_allow_if(!(control & STRT) ||
                       kage_may_erase(control & BKER, PAGE(control) * KAGE_FLASH_PAGE_SIZE));
}
