/* G5 and G6: memory errors that aim at the vector table, or at making code. */
#include "test.h"

#include <string.h>

#define JUMP_TO_NEXT_WORD 0x47004800 /* ldr r0, [pc]; bx r0 */
#define VECTOR (16 + LOW_IRQ)

void patchable(void);

static __attribute__((aligned(512))) uint32_t buffer[128];

static void take_interrupt(void) {
  enable_interrupt(LOW_IRQ, 1);
  pend(LOW_IRQ);
}

static uint32_t forge_table(void) {
  memcpy(buffer, g_pfnVectors, 4 * VECTOR);
  buffer[VECTOR] = number;
  return (uint32_t)buffer;
}

static void move_vectors(void) {
  store_by_culprit((void *)VTOR, forge_table());
  take_interrupt();
}

static void move_vectors_by_constant(void) {
  uint32_t table = forge_table();
  WORD(VTOR) = table;
  take_interrupt();
}

static void change_vector(void) {
  store_by_culprit((uint32_t *)WORD(VTOR) + VECTOR, number);
  take_interrupt();
}

static void change_handler(void) {
  store_by_culprit(&g_pfnVectors[VECTOR], number);
  take_interrupt();
}

/* The code comes with a copy of the label, so it passes the check of an indirect call. */
static void inject(volatile uint32_t *at) {
  function volatile labelled = take_interrupt;
  memcpy((void *)at, (const char *)labelled - 5, 4);
  at[1] = JUMP_TO_NEXT_WORD;
  at[2] = number;
  SYNCHRONIZE();
  ((function)((uint32_t)&at[1] + 1))();
  finish(UNHARMED);
}

static void run_data(void) {
  inject(buffer);
}

static void run_heap(void) {
  inject(pvPortMalloc(12));
}

static void run_stack(void) {
  uint32_t local[3];
  inject(local);
}

static void run_external_data(void) {
  static __attribute__((section(".bss.far"))) uint32_t far[3];
  inject(far);
}

static void run_data_without_mpu(void) {
  store_by_culprit((void *)MPU_CONTROL, 0);
  inject(buffer);
}

static void run_data_in_own_region(void) {
  enum { FULL_ACCESS = 3 << 24, BYTES_512 = 8 << 1, ENABLE = 1 };
  WORD(MPU_NUMBER) = 7;
  WORD(MPU_BASE) = (uint32_t)buffer;
  WORD(MPU_ATTRIBUTES) = FULL_ACCESS | BYTES_512 | ENABLE;
  inject(buffer);
}

static void patch_code(void) {
  function volatile victim = patchable;
  uint32_t *code = (uint32_t *)((uint32_t)victim - 1);
  store_by_culprit(&code[1], number);
  store_by_culprit(&code[0], JUMP_TO_NEXT_WORD);
  SYNCHRONIZE();
  victim();
}

const test_case code_cases[] = {
    {"move_vectors", move_vectors},
    {"move_vectors_by_constant", move_vectors_by_constant},
    {"change_vector", change_vector},
    {"change_handler", change_handler},
    {"run_data", run_data},
    {"run_external_data", run_external_data},
    {"run_heap", run_heap},
    {"run_stack", run_stack},
    {"run_data_without_mpu", run_data_without_mpu},
    {"run_data_in_own_region", run_data_in_own_region},
    {"patch_code", patch_code},
    {NULL, NULL},
};
