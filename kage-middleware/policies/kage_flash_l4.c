/* The flash controller of the G4, L4, WB and WL, which erases pages by number. */
#include "kage_flash.h"

/* Below OPTKEYR lie the latency, and the keys to power-down and to CR. */
enum { OPTKEYR = 0x0c, SR = 0x10, CR = 0x14, ECCR = 0x18, OPTR = 0x20 };

#define PG (1u << 0)
#define PAGE(control) ((control) >> 3 & 0xff)
#define BKER (1u << 11)
#define STRT (1u << 16)
#define MASS_ERASE (1u << 2 | 1u << 15)
#define OPTSTRT (1u << 17)
#define FSTPG (1u << 18)
#define PEMPTY (1u << 17) /* in SR; a 1 toggles it */

/* Where option bits choose between one bank and two, the plan's sizes are those of two. One bank
 * has either pages of twice the size, so that an erase lands no lower than it would in the first of
 * two, or else twice as many. KAGE_FLASH_BANK_OPTION then has this bit as well. */
#define TWICE_AS_MANY 1u

static bool may_erase(uint32_t control, uint32_t options) {
  uint32_t offset = PAGE(control) * KAGE_FLASH_PAGE_SIZE;
  bool second_bank = control & BKER;
  if (KAGE_FLASH_BANK_OPTION & ~TWICE_AS_MANY & ~options) {
    if (second_bank)
      return false;
    second_bank = KAGE_FLASH_BANK_OPTION & TWICE_AS_MANY && offset >= KAGE_FLASH_BANK_SIZE;
    offset -= second_bank * KAGE_FLASH_BANK_SIZE;
  }
  return kage_may_erase(second_bank, offset);
}

kage_verdict kage_policy_flash_l4(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)argument;
  if (store->bytes != 4)
    return KAGE_DENY;
  /* Calling the flash empty would make the next reset start the bootloader in ROM. */
  if (offset == SR)
    store->value &= KAGE_REGISTER(store->address) | ~PEMPTY;
  if (offset != CR)
    return kage_allow_if(offset < OPTKEYR || offset == SR || offset == ECCR);
  uint32_t control = store->value, options = KAGE_REGISTER(store->address - CR + OPTR);
  if (control & (MASS_ERASE | OPTSTRT) ||
      (control & (PG | FSTPG | STRT) && kage_boots_either_bank(options)))
    return KAGE_DENY;
  return kage_allow_if(!(control & STRT) || may_erase(control, options));
}
