/* The project's own MPU set-up, which is mostly there for memory attributes. The plan's table has
 * those of the regions that the .ioc file lists. Another region over plain data goes into one that
 * the plan left spare, and is never executable. The rest are not applied; if one asked for less
 * caching than it then gets, the data cache stays off, which is always safe. */
#include "kage_internal.h"
#include "kage_policy.h"

#if KAGE_USER_MPU

#define NUMBER 15u
#define ACCESS (7u << 24)
#define FULL_ACCESS (3u << 24)
#define SIZE(rasr) (((rasr) >> 1 & 31) + 1) /* as a power of two */
#define SUBREGIONS (0xffu << 8)
#define WRITE_BACK (3u << 16) /* C and B */
#define TEX_CACHED (4u << 19)

static uint32_t number, base;
/* For each of the project's regions, the real one that it has been given, or 0. */
static uint8_t given[NUMBER + 1];

/* Spare regions lie just below the guard, and so outrank the plan's. They go out in rising order,
 * as projects set theirs up, and the highest are the scheduler's. */
static uint32_t take_spare(void) {
  static uint8_t taken;
  uint32_t first = KAGE_GUARD_REGION;
  while (!(__kage_mpu_table[first - 1].rasr & KAGE_RASR_ENABLE))
    first--;
  return first + taken + KAGE_TASK_REGIONS < KAGE_GUARD_REGION ? first + taken++ : 0;
}

static void program(uint32_t start, uint32_t rasr) {
  KAGE_REGISTER(KAGE_MPU_RNR) = given[number];
  KAGE_REGISTER(KAGE_MPU_RASR) = 0;
  KAGE_REGISTER(KAGE_MPU_RBAR) = start;
  KAGE_REGISTER(KAGE_MPU_RASR) = rasr;
  KAGE_SYNCHRONIZE();
}

static void set_region(uint32_t rasr) {
  if (given[number] != 0)
    program(0, 0);
#define PLANNED(n, start, attributes) || (base == (start) && rasr == (attributes))
  if (!(rasr & KAGE_RASR_ENABLE) KAGE_USER_REGIONS(PLANNED))
    return;

  /* The whole address space comes out as 0 bytes. */
  uint32_t bytes = SIZE(rasr) < 32 ? 1u << SIZE(rasr) : 0;
  uint32_t start = base & -bytes;
  bool plain = bytes >= (rasr & SUBREGIONS ? 256 : 32) && kage_is_plain_data(start, bytes);
  if (plain && given[number] == 0)
    given[number] = take_spare();
  if (plain && given[number] != 0) {
    /* Every access that the project allowed was a privileged one, and now is not. */
    uint32_t access = rasr & ACCESS ? FULL_ACCESS : 0;
    program(start, (rasr & ~ACCESS) | access | KAGE_RASR_XN);
    return;
  }
#if KAGE_CORTEX_M == 7
#define MEETS(ram, size) || kage_ranges_meet(ram, size, start, bytes)
  bool write_back = (rasr & WRITE_BACK) == WRITE_BACK && !(rasr & TEX_CACHED);
  if (rasr & ACCESS && !write_back && (bytes == 0 KAGE_UNTRUSTED_RAM(MEETS)))
    kage_forbid_data_cache();
#endif
}

kage_verdict kage_policy_mpu(kage_store *store) {
  uint32_t value = store->value;
  if (store->bytes != 4)
    return KAGE_DENY;
  if (store->address == KAGE_MPU_CTRL)
    return KAGE_DONE;
  if (store->address == KAGE_MPU_RNR) {
    number = value & NUMBER;
  } else if (store->address % 8 == KAGE_MPU_RBAR % 8) { /* or one of its three aliases */
    base = value & ~31u;
    if (value & KAGE_RBAR_VALID)
      number = value & NUMBER;
  } else {
    set_region(value);
  }
  return KAGE_DONE;
}

#endif
