/* The end of every violation: the record, the application's say, and the response. */
#include "kage_internal.h"

#define KAGE_RESET 1
#define KAGE_HALT 2

#define DHCSR_DEBUGGER (1u << 0)
#define LAST_FAULT 6

/* Semihosting faults where nothing answers it, so the core uses it only after an emulator has put
 * this value into kage_emulator. */
#define EMULATOR_MAGIC 0x554d4551u
#define SYS_WRITEC 0x03
#define SYS_WRITE0 0x04
#define SYS_EXIT_EXTENDED 0x20
#define APPLICATION_EXIT 0x20026
#define VIOLATION_STATUS 70

KAGE_SURVIVES_RESET kage_violation_record kage_record;
KAGE_SURVIVES_RESET volatile uint32_t kage_emulator;

#pragma weak kage_on_violation

static void tell_emulator(uint32_t operation, const void *argument) {
  if (kage_emulator != EMULATOR_MAGIC)
    return;
  register uint32_t r0 __asm__("r0") = operation;
  register const void *r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static void print_record(void) {
  tell_emulator(SYS_WRITE0, "kage-violation");
  for (uint32_t digit = 0; digit < 2 * sizeof kage_record; digit++) {
    uint32_t word = ((const uint32_t *)&kage_record)[digit / 8];
    if (digit % 8 == 0)
      tell_emulator(SYS_WRITE0, " ");
    tell_emulator(SYS_WRITEC, &"0123456789abcdef"[word << 4 * (digit % 8) >> 28]);
  }
  tell_emulator(SYS_WRITE0, "\n");
}

static void record_task(void) {
  const char *name = kage_cpu.context != NULL ? kage_cpu.context->name : "";
  for (size_t i = 0; i < sizeof kage_record.task - 1; i++) {
    kage_record.task[i] = *name;
    name += *name != '\0';
  }
  kage_record.task[sizeof kage_record.task - 1] = '\0';
}

/* Where kage.gdb stops: the record is whole, and the offender's frames are as they were. */
__attribute__((noinline)) void kage_recorded(void) {
  __asm__ volatile("" ::: "memory");
}

/* An ordinary fault or an NMI goes to the project's own handler, as it would without Kage. */
static void tell_application(uint32_t kind, uint32_t exception) {
  kage_function function = (kage_function)kage_on_violation;
  if ((kind == KAGE_FAULT || kind == KAGE_NMI) && exception <= LAST_FAULT)
    function = __kage_handlers[exception];
  /* The MPU is off during boot, and for the length of a store to flash. */
  if (function == NULL || KAGE_REGISTER(KAGE_MPU_CTRL) != KAGE_MPU_ON)
    return;
#if KAGE_HAS_FPU
  /* Drops a pending lazy stacking, which may point into a guard. */
  KAGE_REGISTER(KAGE_FPCCR) = KAGE_FPCCR_LAZY;
#endif
  kage_call((uint32_t)&kage_record, 0, 0, function);
}

__attribute__((noreturn)) static void respond(void) {
  static const uint32_t exit_block[] = {APPLICATION_EXIT, VIOLATION_STATUS};
  tell_emulator(SYS_EXIT_EXTENDED, exit_block);
  if (KAGE_REGISTER(KAGE_DHCSR) & DHCSR_DEBUGGER)
    __asm__ volatile("bkpt 0");
  if (KAGE_ON_VIOLATION == KAGE_RESET)
    KAGE_REGISTER(KAGE_AIRCR) = KAGE_AIRCR_RESET;
  for (;;)
    KAGE_SYNCHRONIZE();
}

/* Reached only through kage_stop. A violation in the application's handling of one goes straight to
 * the response, and leaves the first record. */
__attribute__((noreturn)) void kage_report(uint32_t kind, uint32_t pc, uint32_t address,
                                           uint32_t detail) {
  KAGE_KEEP_FRAME();
  if (kage_cpu.caller != KAGE_STOPPED) {
    kage_cpu.caller = KAGE_STOPPED;
    kage_record.magic = KAGE_RECORD_MAGIC;
    kage_record.kind = kind;
    kage_record.pc = pc;
    kage_record.address = address;
    kage_record.detail = detail;
    uint32_t exception = kage_exception_number();
    kage_record.exception =
        exception != 0 && exception <= LAST_FAULT ? kage_interrupted : exception;
    record_task();
    kage_write_back(&kage_record, sizeof kage_record);
    kage_recorded();
    print_record();
    tell_application(kind, exception);
  }
  respond();
}

KAGE_GATE_BODY static void forget_violation(void) {
  kage_record.magic = 0;
  kage_write_back(&kage_record, sizeof kage_record);
}
KAGE_GATE(kage_forget_violation, forget_violation, KAGE_ANY_GATE);
