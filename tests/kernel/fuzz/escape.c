/* Trusted, and for this test only: lets a run go on after a gate has refused a call. The test's
 * FreeRTOSConfig.h sends the port's refusals here, which abandons the gate as it stands. So a gate
 * that changed anything before it refused leaves a broken invariant behind. */
#include "kage_context.h"
#include "kage_secure_api.h"

#define PENDSV 14

/* One for each task, then one for main and one for handlers. */
static void **escapes[KAGE_MAX_TASKS + 2];
static uint32_t refusal;

static void ***own_escape(void) {
  if (kage_exception_number() != 0)
    return &escapes[KAGE_MAX_TASKS + 1];
  return &escapes[kage_cpu.context != NULL ? kage_cpu.context - kage_contexts : KAGE_MAX_TASKS];
}

__attribute__((noreturn, section(".kage.text.trampoline.escape"))) void
escape_refusal(uint32_t kind, uint32_t value) {
  if (kage_exception_number() == PENDSV || *own_escape() == NULL)
    kage_refuse(kind, value);
  refusal = kind;
  __builtin_longjmp(*own_escape(), 1);
}

/* Runs `call` with the gates open. Returns the kind of violation that it met, or 0. */
KAGE_SECURE_API_FROM_ISR(uint32_t, attempt, kage_function call, uint32_t a, uint32_t b) {
  void *escape[5];
  volatile uint32_t caller = kage_cpu.caller;
  *own_escape() = escape;
  if (__builtin_setjmp(escape) == 0) {
    kage_cpu.caller = 0;
    kage_call(a, b, 0, call);
    refusal = 0;
  }
  *own_escape() = NULL;
  kage_cpu.caller = caller;
  return refusal;
}
