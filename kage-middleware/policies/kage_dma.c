/* The rule for every DMA lane: it may read anything, and it runs only while all that it can write
 * is open to a bus master. The rule is checked at the enable, and at each store while it runs. */
#include "kage_dma.h"

static bool may_write(uint32_t start, uint32_t count, kage_dma_writes writes) {
  return kage_master_may_write(start, writes.increments ? count * writes.step : writes.step);
}

kage_verdict kage_dma_judge(kage_store *store, uint32_t index, uint16_t *reload,
                            kage_dma_writes writes) {
  volatile uint32_t *registers = (volatile uint32_t *)store->address - index;
  uint32_t control = registers[KAGE_DMA_CONTROL];
  bool running = control & KAGE_DMA_ENABLE;
  if (store->bytes != 4)
    return KAGE_DENY;

  if (index == KAGE_DMA_COUNT) {
    /* Hardware ignores this while it runs, but it might stop between our check and the store. */
    if (!running) {
      registers[KAGE_DMA_COUNT] = store->value;
      /* Read back, because a controller without a clock ignores the store and reads as 0. */
      uint16_t accepted = registers[KAGE_DMA_COUNT];
      if (accepted != 0)
        *reload = accepted;
    }
    return KAGE_DONE;
  }
  uint32_t count = registers[KAGE_DMA_COUNT] & 0xffff;
  if (index == KAGE_DMA_CONTROL) {
    if (running && store->value & KAGE_DMA_ENABLE &&
        (store->value ^ control) & ~(uint32_t)writes.live_bits) {
      if (count != 0)
        return KAGE_DENY;
      /* A channel stays enabled once it has finished, and HAL_DMA_Init sets it up anew like that.
       */
      store->value &= ~KAGE_DMA_ENABLE;
    }
    if (!(store->value & KAGE_DMA_ENABLE)) {
      /* First by itself, so that an item on its way does not meet a new direction or width. */
      registers[KAGE_DMA_CONTROL] = control & ~KAGE_DMA_ENABLE;
      return KAGE_ALLOW;
    }
  } else if (!running) {
    return KAGE_ALLOW;
  }

  if (count < *reload)
    count = *reload;
  uint32_t first = writes.to_peripheral ? KAGE_DMA_PERIPHERAL : KAGE_DMA_MEMORY0;
  uint32_t last = !writes.to_peripheral && writes.double_buffered ? KAGE_DMA_MEMORY1 : first;
  for (uint32_t target = first; target <= last; target++)
    if (!may_write(target == index ? store->value : registers[target], count, writes))
      return KAGE_DENY;
  return KAGE_ALLOW;
}
