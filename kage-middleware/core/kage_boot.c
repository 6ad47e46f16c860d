/* From reset to the project's Reset_Handler. No untrusted instruction runs before the MPU is on,
 * and none runs at all on a processor that the plan does not fit. */
#include "kage_internal.h"
#include "kage_policy.h"

#define CCR_STKALIGN (1u << 9)
#define CCR_UNSAFE 0x101u /* BFHFNMIGN and NONBASETHRDENA */
#define CPACR_FPU 0x00f00000u
#define RASR_GUARD (KAGE_RASR_XN | 5u << 1 | KAGE_RASR_ENABLE) /* 64 bytes, no access */

/* The `address` of a KAGE_BAD_BOOT record. Its `detail` is what was found. */
enum { FEW_MPU_REGIONS = 1, MORE_IRQ_LINES, MPU_STAYS_OFF };

extern uint32_t __kage_data_start[], __kage_data_end[], __kage_bss_start[], __kage_bss_end[];
extern const uint32_t __kage_data_load[];

kage_cpu_state kage_cpu;

KAGE_INLINE void require(bool holds, uint32_t check, uint32_t found) {
  if (!holds)
    kage_stop(KAGE_BAD_BOOT, 0, check, found);
}

static void set_up_data(void) {
  const uint32_t *from = __kage_data_load;
  for (volatile uint32_t *to = __kage_data_start; to < __kage_data_end; to++)
    *to = *from++;
  for (volatile uint32_t *to = __kage_bss_start; to < __kage_bss_end; to++)
    *to = 0;
  kage_cpu.ceiling = kage_ceiling;
}

static void set_up_exceptions(void) {
  /* A line beyond the table would take its vector from whatever follows. */
  uint32_t lines = 32 * ((KAGE_REGISTER(KAGE_ICTR) & 15) + 1);
  require(lines <= KAGE_IRQ_LINES, MORE_IRQ_LINES, lines);
  KAGE_REGISTER(KAGE_VTOR) = (uint32_t)__kage_vectors;
  KAGE_REGISTER(KAGE_CCR) = (KAGE_REGISTER(KAGE_CCR) & ~CCR_UNSAFE) | CCR_STKALIGN;
  /* Faults outrank every interrupt, and PendSV interrupts no handler. */
  KAGE_REGISTER(KAGE_SHPR1) = 0;
  KAGE_REGISTER(KAGE_SHPR3) = KAGE_PENDSV_LOWEST;
  KAGE_REGISTER(KAGE_SHCSR) = KAGE_SHCSR_MEMFAULTENA;
  KAGE_REGISTER(KAGE_CFSR) = UINT32_MAX;
  /* A core built without FP code could not save FP state, so there must be none. */
  KAGE_REGISTER(KAGE_CPACR) = KAGE_HAS_FPU ? CPACR_FPU : 0;
#if KAGE_HAS_FPU
  KAGE_REGISTER(KAGE_FPCCR) = KAGE_FPCCR_LAZY;
#endif
}

static void set_region(uint32_t rbar, uint32_t rasr) {
  KAGE_REGISTER(KAGE_MPU_RBAR) = rbar;
  KAGE_REGISTER(KAGE_MPU_RASR) = rasr;
}

static void set_up_mpu(void) {
  uint32_t regions = KAGE_REGISTER(KAGE_MPU_TYPE) >> 8 & 0xff;
  require(regions >= KAGE_MPU_REGIONS, FEW_MPU_REGIONS, regions);
  while (regions-- > 0)
    set_region(KAGE_RBAR_VALID | regions, 0);
  for (const kage_region *row = __kage_mpu_table; row < __kage_mpu_table_end; row++)
    set_region(row->rbar, row->rasr);
  uint32_t guard = (uint32_t)__kage_main_stack_start - KAGE_GUARD_BYTES;
  set_region(guard | KAGE_RBAR_VALID | KAGE_GUARD_REGION, RASR_GUARD);
  KAGE_REGISTER(KAGE_MPU_CTRL) = KAGE_MPU_ON;
  KAGE_SYNCHRONIZE();
  uint32_t control = KAGE_REGISTER(KAGE_MPU_CTRL);
  require(control == KAGE_MPU_ON, MPU_STAYS_OFF, control);
}

void kage_boot(void) {
  /* A bootloader may have left the cache and its own regions on. */
#if KAGE_CORTEX_M == 7
  kage_reset_data_cache();
#endif
  KAGE_REGISTER(KAGE_MPU_CTRL) = 0;
  KAGE_SYNCHRONIZE();
  set_up_data();
  set_up_exceptions();
  set_up_mpu();
}
