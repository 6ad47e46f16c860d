/* What the core's own files share: the linker's symbols, and the path of a violation. */
#ifndef KAGE_INTERNAL_H
#define KAGE_INTERNAL_H

#include "kage_armv7m.h"
#include "kage_cpu.h"
#include "kage_gate.h"

typedef struct {
  uint32_t rbar, rasr;
} kage_region;

extern const kage_function __kage_vectors[], __kage_handlers[];
extern const kage_region __kage_mpu_table[], __kage_mpu_table_end[];
extern const char __kage_text_start[], __kage_text_end[];
extern char __kage_main_stack_start[], __kage_main_stack_end[], __kage_arena_end[];

/* During a fault: the exception that it interrupted, 0 for thread mode, or its own if unknown. */
extern uint32_t kage_interrupted;

KAGE_INLINE bool kage_is_trusted_code(uint32_t address) {
  return address >= (uint32_t)__kage_text_start && address < (uint32_t)__kage_text_end;
}

/* An address within the call instruction that returns to `return_address`. */
KAGE_INLINE uint32_t kage_call_site(uint32_t return_address) {
  return (return_address & ~1u) - 2;
}

#define KAGE_SURVIVES_RESET __attribute__((section(".kage.noinit")))

/* Makes these bytes outlast a reset. */
#if KAGE_CORTEX_M == 7
void kage_write_back(const volatile void *start, uint32_t bytes);
#else
#define kage_write_back(start, bytes) KAGE_SYNCHRONIZE()
#endif

/* Whether the settings let the firmware leave for the vector table at this address. */
KAGE_INLINE bool kage_is_bootloader(uint32_t vectors) {
  (void)vectors;
#define KAGE_IS_AT(address) || vectors == (address)
  return false KAGE_BOOTLOADERS(KAGE_IS_AT);
}

/* Clang saves no return address in a function that never returns, unless it has a frame pointer.
 * This makes one, so that a backtrace leads on to the offender. */
#define KAGE_KEEP_FRAME() __asm__ volatile("" ::"r"(__builtin_frame_address(0)))

/* Masks interrupts, takes over the main stack and reports. It works on any stack, or none. */
__attribute__((noreturn)) void kage_stop(uint32_t kind, uint32_t pc, uint32_t address,
                                         uint32_t detail);

#endif
