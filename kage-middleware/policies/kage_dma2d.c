/* The Chrom-ART accelerator. It reads anywhere, and writes one rectangle. */
#include "kage_policy.h"

enum {
  CR = 0x00,
  FGMAR = 0x0c,
  FGPFCCR = 0x1c,
  OPFCCR = 0x34,
  OMAR = 0x3c,
  OOR = 0x40,
  NLR = 0x44
};

#define START (1u << 0)
#define MODE(control) ((control) >> 16 & 7)
#define COPY 0
#define COPY_ON_OLDER_CHIPS 4 /* whose MODE has two bits */
#define ARGB8888 0

/* ARGB8888, RGB888, three formats of 16 bits, and for the rest the most that a pixel can take. */
static uint32_t pixel_bytes(uint32_t format) {
  return format == ARGB8888 ? 4 : format == 1 ? 3 : format <= 4 ? 2 : 4;
}

kage_verdict kage_policy_dma2d(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)argument;
  uint32_t base = store->address - offset;
  bool running = KAGE_REGISTER(base + CR) & START;
  if (offset > NLR + 3 || (offset > CR + 3 && !running))
    return KAGE_ALLOW;
  if (store->bytes != 4)
    return KAGE_DENY;
  /* Hardware keeps the set-up read-only while it runs, but might stop before our store. */
  if (offset != CR)
    return offset < FGMAR ? KAGE_ALLOW : KAGE_DONE;
  if (!(store->value & START))
    return KAGE_ALLOW;

  /* A plain copy writes pixels in the format that it reads. */
  uint32_t format = MODE(store->value) == COPY ? KAGE_REGISTER(base + FGPFCCR) & 15
                                               : KAGE_REGISTER(base + OPFCCR) & 7;
  if (MODE(store->value) == COPY_ON_OLDER_CHIPS)
    format = ARGB8888;
  uint32_t lines = KAGE_REGISTER(base + NLR) & 0xffff;
  uint32_t width = KAGE_REGISTER(base + NLR) >> 16 & 0x3fff;
  /* Where the line offset counts bytes, taking it for pixels errs on the safe side. */
  uint32_t stride = width + (KAGE_REGISTER(base + OOR) & 0xffff);
  if (lines == 0 || stride > (UINT32_MAX / 8) / lines)
    return KAGE_DENY;
  uint32_t bytes = ((lines - 1) * stride + width) * pixel_bytes(format);
  return kage_allow_if(kage_master_may_write(KAGE_REGISTER(base + OMAR), bytes));
}
