/* AES-128 a byte at a time, as small firmware has it. */
#include "workloads.h"

#include <stdlib.h>
#include <string.h>

#define ROUNDS 10

static uint8_t sbox[256], schedule[16 * (ROUNDS + 1)];

static uint8_t twice(uint8_t x) {
  return x << 1 ^ (x >> 7) * 0x1b;
}

/* The powers of 3 run through the field, and 3^(255-n) is the inverse of 3^n. */
static void make_sbox(void) {
  uint8_t powers[256] = {1};
  for (int n = 1; n < 256; n++) {
    powers[n] = powers[n - 1] ^ twice(powers[n - 1]);
  }
  sbox[0] = 0x63;
  for (int n = 0; n < 255; n++) {
    unsigned x = powers[255 - n];
    x ^= x << 1 ^ x << 2 ^ x << 3 ^ x << 4;
    sbox[powers[n]] = x ^ x >> 8 ^ 0x63;
  }
}

static void expand_key(const uint8_t *key) {
  memcpy(schedule, key, 16);
  uint8_t constant = 1;
  for (unsigned i = 16; i < sizeof schedule; i++) {
    uint8_t previous = i % 16 < 4 ? sbox[schedule[(i & ~3) - 4 + (i + 1) % 4]] : schedule[i - 4];
    if (i % 16 == 0) {
      previous ^= constant;
      constant = twice(constant);
    }
    schedule[i] = schedule[i - 16] ^ previous;
  }
}

static void add_key(uint8_t *to, const uint8_t *from, int round) {
  for (int i = 0; i < 16; i++) {
    to[i] = from[i] ^ schedule[16 * round + i];
  }
}

static void substitute_and_shift(uint8_t *to, const uint8_t *from) {
  for (int i = 0; i < 16; i++) {
    to[i] = sbox[from[5 * i % 16]];
  }
}

static void mix_column(uint8_t *column) {
  uint8_t first = column[0], all = first ^ column[1] ^ column[2] ^ column[3];
  for (int i = 0; i < 4; i++) {
    column[i] ^= all ^ twice(column[i] ^ (i < 3 ? column[i + 1] : first));
  }
}

static void encrypt(uint8_t *block) {
  uint8_t state[16];
  add_key(block, block, 0);
  for (int round = 1; round <= ROUNDS; round++) {
    substitute_and_shift(state, block);
    for (int column = 0; round < ROUNDS && column < 4; column++) {
      mix_column(state + 4 * column);
    }
    add_key(block, state, round);
  }
}

/* Starts with the example of FIPS 197's appendix C.1, then encrypts each result again. */
uint32_t encrypt_blocks(void) {
  uint8_t key[16], block[16];
  for (int i = 0; i < 16; i++) {
    key[i] = i;
    block[i] = 0x11 * i;
  }
  make_sbox();
  expand_key(key);
  encrypt(block);
  if (memcmp(block, "\x69\xc4\xe0\xd8\x6a\x7b\x04\x30\xd8\xcd\xb7\x80\x70\xb4\xc5\x5a", 16)) {
    exit(1);
  }
  for (int i = 0; i < 32; i++) {
    encrypt(block);
  }
  return block[0] | block[1] << 8 | block[2] << 16;
}
