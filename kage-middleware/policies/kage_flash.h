/* Flash above the image is the application's, to erase and to program. The image, a bootloader
 * below it and the option bytes are not.
 *
 * A controller's program bit only arms stores to the flash itself, which the MPU and the DMA
 * policies deny and kage_policy_flash_memory judges. An Ethernet DMA answers to neither. Beside
 * one, the bit needs the option bytes to write-protect the image. */
#ifndef KAGE_FLASH_H
#define KAGE_FLASH_H

#include "kage_policy.h"

extern const char __kage_image_end[];

KAGE_INLINE bool kage_is_data_flash(uint32_t address) {
  return kage_range_holds(KAGE_FLASH_START, KAGE_FLASH_SIZE, address, 1) &&
         address >= (uint32_t)__kage_image_end;
}

/* Whether these option bits let a reset start either bank. Then all of flash may become code, and
 * the controller's banks need not be those of the memory map, so none of it is the application's.
 */
KAGE_INLINE bool kage_boots_either_bank(uint32_t options) {
  return KAGE_DUAL_BOOT_MASK != 0 && (options & KAGE_DUAL_BOOT_MASK) == KAGE_DUAL_BOOT_VALUE;
}

/* Whether the erase unit at `offset` in `bank` lies above the image. The controller would wrap a
 * number beyond its bank, or a second bank that it lacks, round to the image. */
KAGE_INLINE bool kage_may_erase(bool second_bank, uint32_t offset) {
  return kage_range_holds(0, KAGE_FLASH_BANK_SIZE, offset, KAGE_FLASH_PAGE_SIZE) &&
         kage_is_data_flash(KAGE_FLASH_START + second_bank * KAGE_FLASH_BANK_SIZE + offset);
}

#endif
