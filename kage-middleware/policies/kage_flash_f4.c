/* The flash controller of the F2, F4 and F7, which erases sectors of three sizes by number. */
#include "kage_flash.h"

/* Below OPTKEYR lie the latency and the key to CR. */
enum { OPTKEYR = 0x08, SR = 0x0c, CR = 0x10, OPTCR = 0x14 };

#define PG (1u << 0)
#define SECTOR(control) ((control) >> 3 & 0xf)
#define SECOND_BANK (1u << 7)
#define STRT (1u << 16)
#define MASS_ERASE (1u << 2 | 1u << 15)
#define WRITABLE_SECTORS(options) ((options) >> 16 & 0xfff)
#define SPRMOD (KAGE_CORTEX_M == 4 ? 1u << 31 : 0) /* gives those bits another meaning */

/* A bank has four sectors of one unit, one of four units, and then sectors of eight. */
static uint32_t sector_offset(uint32_t sector) {
  return (sector <= 4 ? sector : (sector - 4) * 8) * KAGE_FLASH_PAGE_SIZE;
}

static bool image_is_write_protected(uint32_t options) {
  uint32_t first = __builtin_ctz(WRITABLE_SECTORS(options) | 1u << 12);
  return !(options & SPRMOD) && kage_is_data_flash(KAGE_FLASH_START + sector_offset(first));
}

kage_verdict kage_policy_flash_f4(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)argument;
  if (offset != CR)
    return kage_allow_if(offset < OPTKEYR || offset == SR);
  uint32_t control = store->value, options = KAGE_REGISTER(store->address - CR + OPTCR);
  if (store->bytes != 4 || control & MASS_ERASE ||
      (control & (PG | STRT) && kage_boots_either_bank(options)))
    return KAGE_DENY;
  if (KAGE_ETHERNET_ISOLATED && control & PG && !image_is_write_protected(options))
    return KAGE_DENY;
  /* The option for one bank doubles the size of every sector. */
  uint32_t sector = sector_offset(SECTOR(control)) << !!(options & KAGE_FLASH_BANK_OPTION);
  return kage_allow_if(!(control & STRT) || kage_may_erase(control & SECOND_BANK, sector));
}
