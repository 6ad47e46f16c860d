/* The flash controller of the G4, L4, WB and WL, which erases pages by number. */
#include "kage_flash.h"

/* Below OPTKEYR lie the latency, and the keys to power-down and to CR. */
enum { OPTKEYR = 0x0c, SR = 0x10, CR = 0x14, ECCR = 0x18, OPTR = 0x20 };

#define PAGE(control) ((control) >> 3 & 0xff)
#define BKER (1u << 11)
#define STRT (1u << 16)
#define MASS_ERASE (1u << 2 | 1u << 15)
#define OPTSTRT (1u << 17)

/* Where option bits choose between one bank and two, the plan's argument has those bits, and its
 * sizes are those of two banks. One bank has either pages of twice the size, so that an erase lands
 * no lower than it would in the first of two, or else twice as many. */
#define TWICE_AS_MANY 1u

static bool may_erase(uint32_t control, uint32_t options, uint32_t argument) {
  uint32_t offset = PAGE(control) * KAGE_FLASH_PAGE_SIZE;
  bool second_bank = control & BKER;
  if (argument & ~TWICE_AS_MANY & ~options) {
    if (second_bank)
      return false;
    second_bank = argument & TWICE_AS_MANY && offset >= KAGE_FLASH_BANK_SIZE;
    offset -= second_bank * KAGE_FLASH_BANK_SIZE;
  }
  return kage_may_erase(second_bank, offset);
}

kage_verdict kage_policy_flash_l4(kage_store *store, uint32_t offset, uint32_t argument) {
  if (offset != CR)
    return kage_allow_if(offset < OPTKEYR || offset == SR || offset == ECCR);
  uint32_t control = store->value;
  if (store->bytes != 4 || control & (MASS_ERASE | OPTSTRT))
    return KAGE_DENY;
  return kage_allow_if(!(control & STRT) ||
                       may_erase(control, KAGE_REGISTER(store->address - CR + OPTR), argument));
}
