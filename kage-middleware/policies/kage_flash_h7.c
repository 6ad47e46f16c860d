/* The flash controller of the H7, with one set of registers for each bank. */
#include "kage_flash.h"

/* Below OPTKEYR lie the latency and the key to CR. */
enum { OPTKEYR = 0x08, CR = 0x0c, CCR = 0x14, WPSN_CUR = 0x38, SECOND_BANK = 0x100 };

#define PG (1u << 1)
#define BANK_ERASE (1u << 3)
#if KAGE_FLASH_PAGE_SIZE == 8192 /* H7A3, H7B0 and H7B3 */
#define START (1u << 5)
#define SECTOR(control) ((control) >> 6 & 0x7f)
#else
#define START (1u << 7)
#define SECTOR(control) ((control) >> 8 & 7)
#endif

kage_verdict kage_policy_flash_h7(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)argument;
  bool second_bank = offset & SECOND_BANK;
  offset &= ~SECOND_BANK;
  if (offset != CR)
    return kage_allow_if(offset < OPTKEYR || offset == CCR);
  uint32_t control = store->value;
  if (store->bytes != 4 || control & BANK_ERASE)
    return KAGE_DENY;
  if (KAGE_ETHERNET_ISOLATED && control & PG) {
    uint32_t first_writable = __builtin_ctz(KAGE_REGISTER(store->address - CR + WPSN_CUR) | 0x100);
    if (!kage_may_erase(second_bank, first_writable * KAGE_FLASH_PAGE_SIZE))
      return KAGE_DENY;
  }
  /* START stays set while an erase waits its turn, so the number must stay good until then. */
  bool erasing = (control | KAGE_REGISTER(store->address)) & START;
  return kage_allow_if(!erasing ||
                       kage_may_erase(second_bank, SECTOR(control) * KAGE_FLASH_PAGE_SIZE));
}
