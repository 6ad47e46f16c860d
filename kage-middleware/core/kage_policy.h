/* Register policies. Each is an allow-list over one kind of peripheral, and runs with interrupts
 * masked, so what it reads from the real registers still holds when the store happens.
 *
 * A policy must not use FP registers: its caller expects every register back. */
#ifndef KAGE_POLICY_H
#define KAGE_POLICY_H

#include "kage_armv7m.h"
#include "kage_store.h"

typedef enum {
  KAGE_DENY,
  KAGE_ALLOW,    /* perform the store, which the policy may have amended */
  KAGE_DONE,     /* the policy has done what the store asked for, or nothing needs doing */
  KAGE_REDIRECT, /* the policy has turned the store into another, to be judged in its place */
  KAGE_UNMEDIATED,
} kage_verdict;

/* `offset` counts from the start of the plan's range, and `argument` is the plan's. */
typedef kage_verdict kage_policy(kage_store *store, uint32_t offset, uint32_t argument);

#define kage_policy_allow(store, offset, argument) KAGE_ALLOW
#define kage_policy_deny(store, offset, argument) KAGE_DENY
kage_policy kage_policy_keep_bits, kage_policy_bit_band;
kage_policy kage_policy_dma_stream, kage_policy_dma_channel, kage_policy_dma2d, kage_policy_sdmmc;
kage_policy kage_policy_flash_memory;
kage_policy kage_policy_flash_f1, kage_policy_flash_f4, kage_policy_flash_l4, kage_policy_flash_h7;

/* The private peripheral bus, and its parts. */
kage_verdict kage_policy_system(kage_store *store);
kage_verdict kage_policy_scb(kage_store *store);
kage_verdict kage_policy_mpu(kage_store *store);
kage_verdict kage_policy_cache(kage_store *store);

/* Leaves the data cache off and empty. After power-on its tags are random, and to clean such a line
 * would write anywhere. */
void kage_reset_data_cache(void);

/* Turns the data cache off until reset. */
void kage_forbid_data_cache(void);

void kage_perform(const kage_store *store);

/* Turns a narrow store into one of its whole word. Some buses copy a narrow store into every lane,
 * so only the wide one is sure to do what a policy saw. */
void kage_widen(kage_store *store);

/* Whether these bytes are all peripherals that untrusted code may write with any value. */
bool kage_is_open_peripheral(uint32_t start, uint32_t bytes);

/* Whether these bytes are all untrusted RAM outside the stacks. */
bool kage_is_plain_data(uint32_t start, uint32_t bytes);

/* Whether a bus master may write all of these bytes. */
bool kage_master_may_write(uint32_t start, uint32_t bytes);

KAGE_INLINE kage_verdict kage_allow_if(bool harmless) {
  return harmless ? KAGE_ALLOW : KAGE_DENY;
}

#endif
