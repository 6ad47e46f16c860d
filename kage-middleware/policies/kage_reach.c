/* Where a write may go that the MPU does not check: a bus master's, or the core's on behalf of
 * untrusted code. */
#include "kage_internal.h"
#include "kage_policy.h"

#define PERIPHERALS 0x40000000u
#define PERIPHERAL_BYTES 0x20000000u
#define BIT_BAND 0x42000000u
#define BIT_BAND_BYTES 0x02000000u
#define CLOCK_CONTROL_BYTES 0x400u

#define RANGE(start, size, policy, argument) {start, size, !__builtin_strcmp(#policy, "allow")},

static const struct {
  uint32_t start, size;
  bool open;
} ranges[] = {KAGE_MEDIATED_RANGES(RANGE){BIT_BAND, BIT_BAND_BYTES, false}};

bool kage_is_open_peripheral(uint32_t start, uint32_t bytes) {
  for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
    if (kage_ranges_meet(ranges[i].start, ranges[i].size, start, bytes))
      return ranges[i].open && kage_range_holds(ranges[i].start, ranges[i].size, start, bytes);
  return kage_range_holds(PERIPHERALS, PERIPHERAL_BYTES, start, bytes);
}

bool kage_is_plain_data(uint32_t start, uint32_t bytes) {
  uint32_t stacks = (uint32_t)__kage_main_stack_start - KAGE_GUARD_BYTES;
  return kage_is_untrusted(start, bytes) &&
         !kage_ranges_meet(stacks, (uint32_t)__kage_arena_end - stacks, start, bytes);
}

/* No mask stops a bus master. So it may not write the stacks, through which exception frames pass,
 * nor stop and start a controller's clock between a policy's check and its store. */
bool kage_master_may_write(uint32_t start, uint32_t bytes) {
  /* A master aligns its addresses down, and may finish with a whole word. */
  bytes = ((start & 3) + bytes + 3) & ~3u;
  start &= ~3u;
  if (kage_ranges_meet(KAGE_CLOCK_CONTROL, CLOCK_CONTROL_BYTES, start, bytes))
    return false;
  return (KAGE_DMA_INTO_STACKS ? kage_is_untrusted(start, bytes)
                               : kage_is_plain_data(start, bytes)) ||
         kage_is_open_peripheral(start, bytes);
}
