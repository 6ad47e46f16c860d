/* The DMA controller with channels, of the F1, F3, G4, L1, L4, WB and WL, and the H7's BDMA. */
#include "kage_dma.h"

#define FIRST_CHANNEL 0x08 /* below it lie the interrupt flags */
#define CHANNEL_BYTES 0x14
#define CSELR 0xa8 /* the L4's choice of requests */

#define INTERRUPTS 0x0eu
#define DIR (1u << 4)
#define CIRC (1u << 5)
#define PINC (1u << 6)
#define MINC (1u << 7)
#define PSIZE(control) ((control) >> 8 & 3)
#define MSIZE(control) ((control) >> 10 & 3)
#define PRIORITY (3u << 12)
#define DBM (1u << 15)
#define CT (1u << 16)

static kage_dma_reloads reloads;

kage_verdict kage_policy_dma_channel(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)argument;
  if (offset < FIRST_CHANNEL || offset == CSELR)
    return KAGE_ALLOW;
  uint32_t lane = (offset - FIRST_CHANNEL) / CHANNEL_BYTES;
  uint32_t index = (offset - FIRST_CHANNEL) % CHANNEL_BYTES / 4;
  if (lane >= KAGE_DMA_LANES)
    return KAGE_DENY;

  uint32_t control = kage_dma_control(store, index);
  bool to_peripheral = control & DIR;
  kage_dma_writes writes = {.to_peripheral = to_peripheral,
                            .double_buffered = !!(control & DBM),
                            .increments = !!(control & (to_peripheral ? PINC : MINC)),
                            .step = 1u << (to_peripheral ? PSIZE(control) : MSIZE(control)),
                            .live_bits = INTERRUPTS | CIRC | PRIORITY | CT};
  return kage_dma_judge(store, index, &reloads[KAGE_DMA_CONTROLLER(store)][lane], writes);
}
