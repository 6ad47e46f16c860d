/* The flash controller of the F1 and F3, which erases the page that holds the address in AR. The
 * second bank of an XL-density F1 has the same registers, 0x40 further on. */
#include "kage_flash.h"

/* Below OPTKEYR lie the latency and the key to CR. */
enum { OPTKEYR = 0x08, SR = 0x0c, CR = 0x10, AR = 0x14, OBR = 0x1c, SECOND_BANK = 0x40 };

#define BSY (1u << 0)
#define PG (1u << 0)
#define STRT (1u << 6)
#define MASS_ERASE (1u << 2)
#define OPTION_BYTES (3u << 4)

static bool may_erase(bool second_bank, uint32_t address) {
  uint32_t offset = address - KAGE_FLASH_START - second_bank * KAGE_FLASH_BANK_SIZE;
  return kage_may_erase(second_bank, offset & -KAGE_FLASH_PAGE_SIZE);
}

/* AR cannot be read, and a store to it is lost while the controller is busy. So the core holds the
 * address back, and writes it when an erase starts on an idle controller. */
static uint32_t erase_address;

kage_verdict kage_policy_flash_f1(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)argument;
  uint32_t options = KAGE_REGISTER(store->address - offset + OBR);
  bool second_bank = offset & SECOND_BANK;
  offset &= ~SECOND_BANK;
  if (offset != CR && offset != AR)
    return kage_allow_if(offset < OPTKEYR || offset == SR);
  if (store->bytes != 4)
    return KAGE_DENY;
  if (offset == AR) {
    erase_address = store->value;
    return KAGE_DONE;
  }
  if (store->value & (MASS_ERASE | OPTION_BYTES) ||
      (store->value & (PG | STRT) && kage_boots_either_bank(options)))
    return KAGE_DENY;
  if (store->value & STRT) {
    if (!may_erase(second_bank, erase_address))
      return KAGE_DENY;
    while (KAGE_REGISTER(store->address - CR + SR) & BSY)
      continue;
    KAGE_REGISTER(store->address - CR + AR) = erase_address;
  }
  return KAGE_ALLOW;
}
