/* Leaving for a bootloader. It runs with no protection, so nothing that untrusted code has set
 * going, such as a DMA into its stack, may outlast the move. That takes a reset. */
#include "kage_internal.h"

KAGE_SURVIVES_RESET static volatile uint32_t destination;

KAGE_GATE_BODY static void leave(uint32_t vectors) {
  if (!kage_is_bootloader(vectors))
    kage_refuse(KAGE_BAD_EXIT, vectors);
  kage_mask();
  destination = vectors;
  kage_write_back(&destination, sizeof destination);
  KAGE_REGISTER(KAGE_AIRCR) = KAGE_AIRCR_RESET;
  for (;;)
    KAGE_SYNCHRONIZE();
}
KAGE_GATE(kage_leave, leave, KAGE_ANY_GATE);

/* The hardener puts this in place of a write to MSP, which is how firmware begins such a jump. */
KAGE_GATE_BODY static void leave_by_stack(uint32_t sp) {
#define TRY(vectors)                                                                               \
  if (KAGE_REGISTER(vectors) == sp)                                                                \
    leave(vectors);
  KAGE_BOOTLOADERS(TRY)
  kage_refuse(KAGE_BAD_EXIT, sp);
}
KAGE_GATE(__kage_leave_by_stack, leave_by_stack, KAGE_ANY_GATE);

/* For the reset entry: the vector table to go on to, which is in use from here, or else 0. */
uint32_t kage_take_destination(void) {
  uint32_t vectors = destination;
  destination = 0;
  if (!kage_is_bootloader(vectors))
    return 0;
  KAGE_REGISTER(KAGE_VTOR) = vectors;
  KAGE_SYNCHRONIZE();
  return vectors;
}
