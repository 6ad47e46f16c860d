/* Checks on the pointers that untrusted code hands to a gate. */
#include "kage_internal.h"

void kage_refuse(uint32_t kind, uint32_t value) {
  KAGE_KEEP_FRAME();
  uint32_t refusal = kage_call_site((uint32_t)__builtin_return_address(0));
  kage_stop(kind, kage_cpu.caller ? kage_call_site(kage_cpu.caller) : refusal, value, refusal);
}

/* A label in writable memory passes, but such memory is not executable. */
void kage_check_function(kage_function function) {
  uint32_t address = (uint32_t)function, label, found;
  /* In halves, because a literal would put the label itself into executable memory. */
  __asm__("movw %0, #:lower16:__kage_label\n movt %0, #:upper16:__kage_label" : "=r"(label));
  __asm__ volatile("ldr %0, [%1, #-5]" : "=r"(found) : "r"(address));
  if (!(address & 1) || found != label)
    kage_refuse(KAGE_BAD_CALL, address);
}

bool kage_is_untrusted(uint32_t start, uint32_t bytes) {
#define HOLDS(base, size) || kage_range_holds(base, size, start, bytes)
  return false KAGE_UNTRUSTED_RAM(HOLDS);
}

void kage_copy_out(void *to, const void *from, size_t bytes) {
  for (size_t i = 0; i < bytes; i++)
    kage_put8((uint8_t *)to + i, ((const uint8_t *)from)[i]);
}
