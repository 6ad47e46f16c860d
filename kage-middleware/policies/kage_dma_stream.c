/* The DMA controller with streams, of the F2, F4, F7 and H7. */
#include "kage_dma.h"

#define FIRST_STREAM 0x10 /* below it lie the interrupt flags */
#define STREAM_BYTES 0x18

#define INTERRUPTS 0x1eu
#define PFCTRL (1u << 5)
#define DIRECTION(control) ((control) >> 6 & 3)
#define PINC (1u << 9)
#define MINC (1u << 10)
#define PSIZE(control) ((control) >> 11 & 3)
#define MSIZE(control) ((control) >> 13 & 3)
#define PINCOS (1u << 15)
#define DBM (1u << 18)
#define CT (1u << 19)
#define PBURST (3u << 21)
#define MBURST (3u << 23)

#define TO_PERIPHERAL 1
#define RESERVED 3
#define FIFO_BYTES 16

static kage_dma_reloads reloads;

kage_verdict kage_policy_dma_stream(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)argument;
  if (offset < FIRST_STREAM)
    return KAGE_ALLOW;
  uint32_t lane = (offset - FIRST_STREAM) / STREAM_BYTES;
  uint32_t index = (offset - FIRST_STREAM) % STREAM_BYTES / 4;
  if (lane >= KAGE_DMA_LANES)
    return KAGE_DENY;
  if (index == KAGE_DMA_REGISTERS) /* the FIFO's control */
    return KAGE_ALLOW;
  /* With the peripheral as flow controller the count means nothing, and an untrusted register ends
   * the transfer. ST's SD driver, which asks for that, programs the true count as well. */
  if (index == KAGE_DMA_CONTROL)
    store->value &= ~PFCTRL;

  uint32_t control = kage_dma_control(store, index);
  if (DIRECTION(control) == RESERVED || MSIZE(control) == RESERVED)
    return KAGE_DENY;
  bool to_peripheral = DIRECTION(control) == TO_PERIPHERAL;
  /* The count is of the peripheral port's items, whichever port is written. */
  kage_dma_writes writes = {.to_peripheral = to_peripheral,
                            .double_buffered = !!(control & DBM),
                            .increments = !!(control & (to_peripheral ? PINC : MINC)),
                            .step = to_peripheral && control & PINCOS ? 4 : 1u << PSIZE(control),
                            .live_bits = INTERRUPTS | CT};
  /* The beats of a burst may go to rising addresses even so. */
  if (!writes.increments && control & (to_peripheral ? PBURST : MBURST))
    writes.step = FIFO_BYTES;
  return kage_dma_judge(store, index, &reloads[KAGE_DMA_CONTROLLER(store)][lane], writes);
}
