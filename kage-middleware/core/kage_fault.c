/* What a fault means: a store to emulate, a violation, or an ordinary crash. */
#include "kage_internal.h"
#include "kage_store.h"

#define NMI 2
#define HARD_FAULT 3
#define USAGE_FAULT 6

#define IACCVIOL (1u << 0)
#define DENIED_BY_MPU 0x82u      /* DACCVIOL, with MMFAR valid */
#define DENIED_BY_BUS 0x8200u    /* PRECISERR, with BFAR valid */
#define STACKING_FAILED 0x3030u  /* MSTKERR, STKERR, and their twins for lazy FP state */
#define UNSTACKING_FAILED 0x808u /* MUNSTKERR and UNSTKERR */
#define UNDEFINSTR (1u << 16)
#define HFSR_FORCED (1u << 30)

#define RETURN_TO_THREAD (1u << 3)
#define XPSR_EXCEPTION 0x1ffu

#define TRAP 0xdefd /* udf #253 */

uint32_t kage_interrupted;

/* ITSTATE lies in two parts of xPSR: its bits 1:0 in 26:25, and its bits 7:2 in 15:10. */
static uint32_t advance_it_state(uint32_t xpsr) {
  uint32_t state = (xpsr >> 25 & 0x03) | (xpsr >> 8 & 0xfc);
  state = state & 7 ? (state & 0xe0) | (state << 1 & 0x1f) : 0;
  return (xpsr & ~0x0600fc00u) | (state & 0x03) << 25 | (state & 0xfc) << 8;
}

/* The safety net under stores that the hardener did not announce. */
static bool emulate(kage_frame *frame, uint32_t *registers) {
  for (int n = 0; n < 4; n++)
    registers[n] = ((volatile uint32_t *)frame)[n];
  registers[12] = frame->r12;
  /* Near enough to SP. A store through SP may be a probe, which must never pass for mediated. */
  registers[13] = (uint32_t)frame;
  registers[14] = frame->lr;
  if (!kage_mediate(registers, frame->pc))
    return false;
  frame->pc += 4;
  frame->xpsr = advance_it_state(frame->xpsr);
  return true;
}

static bool is_guard(uint32_t address, uint32_t limit) {
  return limit - address - 1 < KAGE_GUARD_BYTES;
}

/* ldr rT, [rN, #-5] */
static bool is_label_load(uint32_t pc) {
  const uint16_t *code = (const uint16_t *)pc;
  return (code[0] & 0xfff0) == 0xf850 && (code[1] & 0x0fff) == 0x0c05;
}

__attribute__((noreturn)) static void stop_access(uint32_t pc, uint32_t address, uint32_t status) {
  KAGE_KEEP_FRAME();
  bool denied = status == DENIED_BY_MPU || address - KAGE_PPB < KAGE_PPB_BYTES;
  uint32_t kind = denied ? KAGE_PROTECTED_ACCESS : KAGE_FAULT;
  if (kage_is_trusted_code(pc) && kage_cpu.caller != 0)
    kage_stop(KAGE_BAD_POINTER, kage_call_site(kage_cpu.caller), address, pc);
  if (is_label_load(pc))
    kage_stop(KAGE_BAD_CALL, pc, address + 5, 0);
  if (is_guard(address, (uint32_t)__kage_main_stack_start) ||
      (kage_cpu.context != NULL && is_guard(address, kage_cpu.context->limit)))
    kind = KAGE_STACK_OVERFLOW;
  kage_stop(kind, pc, address, status);
}

/* `registers` has room for all sixteen, and holds r4 to r11. */
void kage_handle_fault(kage_frame *frame, uint32_t *registers, uint32_t exc_return) {
  uint32_t exception = kage_exception_number();
  uint32_t status = KAGE_REGISTER(KAGE_CFSR);
  kage_interrupted = exc_return & RETURN_TO_THREAD ? 0 : exception;
  /* Then the frame is not there to be read. */
  if (status & (STACKING_FAILED | UNSTACKING_FAILED))
    kage_stop(status & STACKING_FAILED ? KAGE_STACK_OVERFLOW : KAGE_FAULT, 0, (uint32_t)frame,
              status);

  uint32_t pc = frame->pc;
  kage_interrupted = frame->xpsr & XPSR_EXCEPTION;
  if (exception < HARD_FAULT || exception > USAGE_FAULT)
    kage_stop(exception == NMI ? KAGE_NMI : KAGE_FAULT, pc, 0, 0);
  if (status == DENIED_BY_MPU || status == DENIED_BY_BUS) {
    uint32_t address = KAGE_REGISTER(status == DENIED_BY_MPU ? KAGE_MMFAR : KAGE_BFAR);
    if (kage_is_trusted_code(pc) || !emulate(frame, registers))
      stop_access(pc, address, status);
    KAGE_REGISTER(KAGE_CFSR) = status;
    KAGE_REGISTER(KAGE_HFSR) = HFSR_FORCED;
    return;
  }
  if (status & IACCVIOL)
    kage_stop(KAGE_BAD_EXECUTE, kage_call_site(frame->lr), pc, status);
  bool trapped = status == UNDEFINSTR && *(const uint16_t *)pc == TRAP;
  kage_stop(trapped ? KAGE_TRAP : KAGE_FAULT, pc, 0, status);
}
