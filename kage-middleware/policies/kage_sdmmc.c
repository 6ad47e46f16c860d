/* The SD controller of the H7 and L4+, which has a DMA of its own. Drivers set its registers in any
 * order, so they are checked when a command or a transfer starts, and at each store during one. */
#include "kage_policy.h"

enum {
  CMD = 0x0c,
  DLEN = 0x28,
  DCTRL = 0x2c,
  STA = 0x34,
  IDMACTRL = 0x50,
  IDMABSIZE = 0x54,
  IDMABASE0 = 0x58,
  IDMABASE1 = 0x5c
};

#define CPSMEN (1u << 12)
#define DTEN (1u << 0)
#define FROM_CARD (1u << 1)
#define ENDS_BY_COMMAND (1u << 3) /* the two values of DTMODE in which the length is no bound */
#define DPSMACT (1u << 12)
#define CPSMACT (1u << 13)
#define IDMAEN (1u << 0)
#define DOUBLE_BUFFER (1u << 1)

static uint32_t after(const kage_store *store, uint32_t address) {
  return address == store->address ? store->value : KAGE_REGISTER(address);
}

static bool may_receive(const kage_store *store, uint32_t base) {
  uint32_t first = after(store, base + IDMABASE0);
  if (!(after(store, base + IDMACTRL) & DOUBLE_BUFFER))
    return !(after(store, base + DCTRL) & ENDS_BY_COMMAND) &&
           kage_master_may_write(first, after(store, base + DLEN) & 0x1ffffff);
  uint32_t bytes = after(store, base + IDMABSIZE) & 0x1ffe0;
  return bytes != 0 && kage_master_may_write(first, bytes) &&
         kage_master_may_write(after(store, base + IDMABASE1), bytes);
}

kage_verdict kage_policy_sdmmc(kage_store *store, uint32_t offset, uint32_t argument) {
  (void)argument;
  if (offset > IDMABASE1 + 3) /* the FIFO */
    return KAGE_ALLOW;
  if (store->bytes != 4)
    return KAGE_DENY;
  uint32_t base = store->address - offset;
  uint32_t status = KAGE_REGISTER(base + STA);
  /* Hardware keeps the sizes read-only during a transfer, but might finish before our store. */
  if (status & DPSMACT && (offset == DLEN || offset == IDMABSIZE))
    return KAGE_DONE;

  uint32_t data = after(store, base + DCTRL);
  bool live = status & (DPSMACT | CPSMACT) || after(store, base + CMD) & CPSMEN || data & DTEN;
  bool receives = after(store, base + IDMACTRL) & IDMAEN && data & FROM_CARD;
  return kage_allow_if(!live || !receives || may_receive(store, base));
}
