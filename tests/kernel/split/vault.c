/* A trusted source. The stock build, which is the control, gets plain functions and no checks. */
#include "vault.h"

#include "main.h"

#include <string.h>

#if __has_include("kage_secure_api.h")
#include "kage_secure_api.h"
#else
#define KAGE_SECURE_API(type, name, ...) type name(__VA_ARGS__)
#define KAGE_SECURE_API_FROM_ISR KAGE_SECURE_API
#define KAGE_REQUIRE(condition, kind, value)
#define kage_put32(to, value) (*(to) = (value))
#define kage_check_function(function)
#define kage_call(a, b, c, function) visitor(a)
#endif

/* A section of the file's own naming is protected like the rest. */
__attribute__((section(".vault"))) volatile uint32_t vault_total;
volatile uint32_t vault_interrupts;
static volatile uint32_t rate = 2;

KAGE_SECURE_API(uint64_t, vault_add, uint32_t amount) {
  vault_total += amount * rate;
  return (uint64_t)amount << 32 | vault_total;
}

KAGE_SECURE_API_FROM_ISR(void, vault_read, uint32_t *total) {
  kage_put32(total, vault_total);
}

KAGE_SECURE_API(void, vault_fill, void *to, size_t bytes) {
  KAGE_REQUIRE(kage_is_untrusted((uint32_t)to, bytes), KAGE_BAD_POINTER, to);
  memset(to, 'v', bytes);
}

KAGE_SECURE_API(uint32_t, vault_visit, uint32_t (*visitor)(uint32_t total)) {
  kage_check_function((kage_function)visitor);
  return kage_call(vault_total, 0, 0, (kage_function)visitor);
}

/* A trusted handler can't call the kernel, so it pends an ordinary one that can. */
void TIM6_DAC_IRQHandler(void) {
  vault_interrupts++;
  NVIC->STIR = TIM5_IRQn;
}
