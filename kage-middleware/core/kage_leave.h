/* The way out of the protected firmware, to a bootloader or another image. */
#ifndef KAGE_LEAVE_H
#define KAGE_LEAVE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Resets the chip, then starts the code that has this vector table. An address that the setting
 * `bootloaders` doesn't list is a violation. */
__attribute__((noreturn)) void kage_leave(const void *vectors);

#ifdef __cplusplus
}
#endif

#endif
