/* What ST's two kinds of DMA controller share: a row of lanes (streams or channels), each with the
 * same first five registers. */
#ifndef KAGE_DMA_H
#define KAGE_DMA_H

#include "kage_policy.h"

/* The registers of a lane, in the order of their addresses. */
enum { KAGE_DMA_CONTROL, KAGE_DMA_COUNT, KAGE_DMA_PERIPHERAL, KAGE_DMA_MEMORY0, KAGE_DMA_MEMORY1 };
#define KAGE_DMA_REGISTERS 5
#define KAGE_DMA_LANES 8
#define KAGE_DMA_ENABLE 1u

/* What a control word makes a lane write. It fits one register, which spares a frame. */
typedef struct {
  uint32_t to_peripheral : 1;
  uint32_t double_buffered : 1;
  uint32_t increments : 1;
  uint32_t step : 5;       /* bytes per counted item */
  uint32_t live_bits : 24; /* of the control word, which may change while the lane runs */
} kage_dma_writes;

/* A count register shows what remains, but a circular or restarted lane reloads what was last
 * programmed. A chip's controllers of one kind differ in bits 11:10 of their addresses. */
typedef uint16_t kage_dma_reloads[4][KAGE_DMA_LANES];
#define KAGE_DMA_CONTROLLER(store) ((store)->address >> 10 & 3)

/* Judges a store to register `index` of a lane. `writes` describes kage_dma_control. */
kage_verdict kage_dma_judge(kage_store *store, uint32_t index, uint16_t *reload,
                            kage_dma_writes writes);

/* The control word of the store's lane, as it would be afterwards. */
KAGE_INLINE uint32_t kage_dma_control(const kage_store *store, uint32_t index) {
  return index == KAGE_DMA_CONTROL ? store->value : KAGE_REGISTER(store->address - 4 * index);
}

#endif
