/* The flash controller of the F2, F4 and F7, which erases sectors of three sizes by number. */
#include "kage_flash.h"

/* Below OPTKEYR lie the latency and the key to CR. */
enum { OPTKEYR = 0x08, SR = 0x0c, CR = 0x10 };

#define SECTOR(control) ((control) >> 3 & 0xf)
#define SECOND_BANK (1u << 7)
#define STRT (1u << 16)
#define MASS_ERASE (1u << 2 | 1u << 15)

/* A bank has four sectors of one unit, one of four units, and then sectors of eight. */
static uint32_t sector_offset(uint32_t sector) {
  return (sector <= 4 ? sector : (sector - 4) * 8) * KAGE_FLASH_PAGE_SIZE;
}

kage_verdict kage_policy_flash_f4(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)argument;
  if (offset != CR)
    return kage_allow_if(offset < OPTKEYR || offset == SR);
  uint32_t control = store->value;
  if (store->bytes != 4 || control & MASS_ERASE)
    return KAGE_DENY;
  return kage_allow_if(!(control & STRT) ||
                       kage_may_erase(control & SECOND_BANK, sector_offset(SECTOR(control))));
}
