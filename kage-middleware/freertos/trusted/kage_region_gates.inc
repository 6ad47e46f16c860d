/* MPU regions of a task's own. All untrusted data is open to every task, so a region can only take
 * away: it lies within that data, and never executes. It keeps off the stacks, where exception
 * frames must not meet a second cache policy. */

#if KAGE_TASK_REGIONS
/* The plan keeps them free. */
#define FIRST_TASK_REGION (KAGE_GUARD_REGION - KAGE_TASK_REGIONS)
#define RASR_ENABLE 1u
#define RASR_EXECUTE_NEVER (1u << 28)
#define RASR_ACCESS (7u << 24)
#define RASR_READ_WRITE (3u << 24)
#define RASR_READ_ONLY (6u << 24)
#define RASR_MEMORY_TYPE (0x3fu << 16)

typedef struct {
  uint32_t rbar, rasr;
} mpu_region;

extern char __kage_arena_start[], __kage_arena_end[];

static APART(regions) mpu_region task_regions[KAGE_MAX_TASKS][KAGE_TASK_REGIONS];

static bool meets_stacks(uint32_t base, uint32_t bytes) {
  return kage_ranges_meet((uint32_t)__kage_arena_start, __kage_arena_end - __kage_arena_start, base,
                          bytes);
}

static mpu_region checked_region(const volatile MemoryRegion_t *wanted) {
  uint32_t base = (uint32_t)wanted->pvBaseAddress;
  uint32_t bytes = wanted->ulLengthInBytes;
  uint32_t parameters = wanted->ulParameters;
  if (bytes == 0)
    return (mpu_region){0, 0};

  uint32_t access = parameters & RASR_ACCESS;
  KAGE_REQUIRE(bytes >= 32 && ((bytes | base) & (bytes - 1)) == 0, KAGE_BAD_ARGUMENT, bytes);
  KAGE_REQUIRE(access == RASR_READ_WRITE || access == RASR_READ_ONLY, KAGE_BAD_ARGUMENT, access);
  KAGE_REQUIRE(kage_is_untrusted(base, bytes) && !meets_stacks(base, bytes), KAGE_BAD_POINTER, base);
  uint32_t size = (uint32_t)(__builtin_ctz(bytes) - 1) << 1;
  return (mpu_region){base, RASR_EXECUTE_NEVER | access | (parameters & RASR_MEMORY_TYPE) | size |
                                RASR_ENABLE};
}

static SHARED void load_regions(const kage_task *slot) {
  if (!xSchedulerRunning)
    return;
  volatile mpu_region *mpu = (volatile mpu_region *)0xe000ed9c;
  /* A handler must see no region half written, nor move the selected one. */
  uint32_t found = kage_mask();
  for (uint32_t i = 0; i < KAGE_TASK_REGIONS; i++) {
    const mpu_region *region = &task_regions[slot->context][i];
    *(volatile uint32_t *)0xe000ed98 = FIRST_TASK_REGION + i;
    mpu->rasr = 0;
    mpu->rbar = region->rbar;
    mpu->rasr = region->rasr;
  }
  __asm__ volatile("dsb\n isb" ::: "memory");
  kage_unmask(found);
}

/* NULL stands for no regions. */
static SHARED void set_regions(const kage_task *slot, const MemoryRegion_t *wanted) {
  for (uint32_t i = 0; i < KAGE_TASK_REGIONS; i++) {
    task_regions[slot->context][i] =
        wanted != NULL ? checked_region(&wanted[i]) : (mpu_region){0, 0};
  }
}
#else
KAGE_INLINE void load_regions(const kage_task *slot) {
  (void)slot;
}
KAGE_INLINE void set_regions(const kage_task *slot, const MemoryRegion_t *wanted) {
  (void)slot, (void)wanted;
}
#endif

TASK_GATE(void, vTaskAllocateMPURegions, void *handle, const MemoryRegion_t *wanted) {
  TCB_t *task = live_task_or_caller(handle);
  for (uint32_t i = KAGE_TASK_REGIONS; wanted && i < portNUM_CONFIGURABLE_REGIONS; i++) {
    KAGE_REQUIRE(wanted[i].ulLengthInBytes == 0, KAGE_NO_REGION, wanted[i].pvBaseAddress);
  }
  set_regions(slot_of(task), wanted);
  if (task == pxCurrentTCB)
    load_regions(slot_of(task));
}
