/* The DMA controller with streams, of the F2, F4, F7 and H7. */
#include "kage_dma.h"

#define FIRST_STREAM 0x10 /* below it lie the interrupt flags */
#define STREAM_BYTES 0x18

#define INTERRUPTS 0x1eu
#define PFCTRL (1u << 5)
#define TO_PERIPHERAL(control) (((control) >> 6 & 3) == 1)
#define DIRECTION_RESERVED (3u << 6)
#define PINC (1u << 9)
#define MINC (1u << 10)
#define PSIZE(control) ((control) >> 11 & 3)
#define PINCOS (1u << 15)
#define DBM (1u << 18)
#define CT (1u << 19)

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
  if ((control & DIRECTION_RESERVED) == DIRECTION_RESERVED)
    return KAGE_DENY;
  bool to_peripheral = TO_PERIPHERAL(control);
  /* The count is of the peripheral port's items, whichever port is written. */
  kage_dma_writes writes = {to_peripheral, control & DBM, control & (to_peripheral ? PINC : MINC),
                            to_peripheral && control & PINCOS ? 4 : 1u << PSIZE(control)};
  return kage_dma_judge(store, lane, index, writes, INTERRUPTS | CT);
}
