/* The caches of the Cortex-M7. Dropping a dirty line, or reviving a stale one, would turn protected
 * memory or an exception frame back to an earlier value. So only plain data is ever invalidated,
 * and the core itself empties the data cache whenever that goes on or off. */
#include "kage_internal.h"
#include "kage_policy.h"

#if KAGE_CORTEX_M == 7

#define CCSIDR 0xe000ed80
#define CSSELR 0xe000ed84
#define ICIALLU 0xe000ef50
#define ICIMVAU 0xe000ef58
#define DCIMVAC 0xe000ef5c
#define DCISW 0xe000ef60
#define DCCMVAU 0xe000ef64
#define DCCMVAC 0xe000ef68
#define DCCSW 0xe000ef6c
#define DCCIMVAC 0xe000ef70
#define DCCISW 0xe000ef74
#define BPIALL 0xe000ef78
#define CACR 0xe000ef9c

#define CCR_DC (1u << 16)
#define CCR_CACHES (3u << 16)
#define CACR_ECCDIS (1u << 1)

static bool forbidden;

/* Empties the data cache and leaves it on or off. No store may come between the two, or it could
 * stay behind in a cache that is off. */
static void empty_data_cache(uint32_t on) {
  uint32_t control = KAGE_REGISTER(KAGE_CCR);
  KAGE_REGISTER(CSSELR) = 0;
  KAGE_SYNCHRONIZE();
  uint32_t operation = control & CCR_DC ? DCCISW : DCISW;
  /* Four ways, in bits 31:30. */
  for (uint32_t set = (KAGE_REGISTER(CCSIDR) >> 13 & 0x7fff) + 1; set-- > 0;)
    for (uint32_t way = 0; way < 4; way++)
      KAGE_REGISTER(operation) = way << 30 | set << 5;
  KAGE_SYNCHRONIZE();
  KAGE_REGISTER(KAGE_CCR) = (control & ~CCR_DC) | on;
  KAGE_SYNCHRONIZE();
}

void kage_reset_data_cache(void) {
  empty_data_cache(0);
}

void kage_forbid_data_cache(void) {
  forbidden = true;
  empty_data_cache(0);
}

/* A reset drops dirty lines. An H7's RAM also holds a partial word back until another is written.
 */
void kage_write_back(const volatile void *start, uint32_t bytes) {
  KAGE_SURVIVES_RESET static volatile uint64_t kage_other_word;
  KAGE_SYNCHRONIZE();
  uint32_t end = (uint32_t)start + bytes;
  for (uint32_t line = (uint32_t)start & -KAGE_CACHE_LINE; line < end; line += KAGE_CACHE_LINE)
    KAGE_REGISTER(DCCMVAC) = line;
  *(volatile uint8_t *)&kage_other_word = 0;
  KAGE_SYNCHRONIZE();
}

static kage_verdict configure(kage_store *store) {
  if (kage_policy_keep_bits(store, 0, ~(CCR_CACHES | KAGE_CCR_TRAPS)) == KAGE_DENY)
    return KAGE_DENY;
  if (forbidden)
    store->value &= ~CCR_DC;
  if ((store->value ^ KAGE_REGISTER(KAGE_CCR)) & CCR_DC)
    empty_data_cache(store->value & CCR_DC);
  return KAGE_ALLOW;
}

static kage_verdict maintain(kage_store *store) {
  if (store->bytes != 4)
    return KAGE_DENY;
  if (store->address == DCISW)
    store->address = DCCISW;
  if (store->address == DCIMVAC &&
      !kage_is_plain_data(store->value & -KAGE_CACHE_LINE, KAGE_CACHE_LINE))
    store->address = DCCIMVAC;
  return KAGE_ALLOW;
}

kage_verdict kage_policy_cache(kage_store *store) {
  switch (store->address & ~3u) {
  case KAGE_CCR:
    return configure(store);
  case CACR:
    return kage_policy_keep_bits(store, 0, CACR_ECCDIS);
  case CSSELR:
  case ICIALLU:
  case ICIMVAU:
  case BPIALL:
    return KAGE_ALLOW;
  case DCIMVAC:
  case DCISW:
  case DCCMVAU:
  case DCCMVAC:
  case DCCSW:
  case DCCIMVAC:
  case DCCISW:
    return maintain(store);
  default:
    return KAGE_UNMEDIATED;
  }
}

#endif
