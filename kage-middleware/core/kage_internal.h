/* What the core's own files share: the linker's symbols, and the path of a violation. */
#ifndef KAGE_INTERNAL_H
#define KAGE_INTERNAL_H

#include "kage_armv7m.h"
#include "kage_cpu.h"
#include "kage_gate.h"

typedef struct {
  uint32_t rbar, rasr;
} kage_region;

extern const kage_function __kage_vectors[], __kage_handlers[], __kage_handlers_end[];
extern const kage_region __kage_mpu_table[], __kage_mpu_table_end[];
extern const char __kage_text_start[], __kage_text_end[];
extern char __kage_main_stack_start[], __kage_main_stack_end[], __kage_arena_end[];

KAGE_INLINE bool kage_is_trusted_code(uint32_t address) {
  return address >= (uint32_t)__kage_text_start && address < (uint32_t)__kage_text_end;
}

/* An address within the call instruction that returns to `return_address`. */
KAGE_INLINE uint32_t kage_call_site(uint32_t return_address) {
  return (return_address & ~1u) - 2;
}

/* Masks interrupts, takes over the main stack and reports. It works on any stack, or none. */
__attribute__((noreturn)) void kage_stop(uint32_t kind, uint32_t pc, uint32_t address,
                                         uint32_t detail);

#endif
