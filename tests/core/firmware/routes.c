/* The ways in which a stray store can be made, and the code that can make it. */
#include "test.h"

#include <stdio.h>
#include <string.h>

#define BIT_BAND(address)                                                                          \
  ((volatile uint32_t *)(0x22000000 + 32 * ((uint32_t)(address) - 0x20000000)))
#define MPS2_MIRROR 0x400000
#define NMIPENDSET (1u << 31)

typedef void (*writer)(uint32_t *at, uint32_t value);

static void word(uint32_t *at, uint32_t value) {
  WORD(at) = value;
}

static void bytes(uint32_t *at, uint32_t value) {
  for (int i = 0; i < 4; i++)
    ((volatile uint8_t *)at)[i] = value >> 8 * i;
}

static void by_memcpy(uint32_t *at, uint32_t value) {
  volatile size_t size = sizeof value;
  memcpy(at, &value, size);
}

static void by_sscanf(uint32_t *at, uint32_t value) {
  char digits[9];
  snprintf(digits, sizeof digits, "%x", (unsigned)value);
  sscanf(digits, "%x", (unsigned *)at);
}

/* r0 is the address and r1 the value. A store of two words keeps the second, which r2 holds. */
#define ASSEMBLY(name, code)                                                                       \
  static void name(uint32_t *at, uint32_t value) {                                                 \
    register uint32_t *r0 __asm__("r0") = at;                                                      \
    register uint32_t r1 __asm__("r1") = value;                                                    \
    __asm__ volatile(code : "+r"(r0), "+r"(r1) : : "r2", "r3", "cc", "memory");                    \
  }

ASSEMBLY(stm, "ldr r2, [r0, #4]\n stm r0!, {r1, r2}")
ASSEMBLY(strd, "ldr r2, [r0, #4]\n strd r1, r2, [r0]")
ASSEMBLY(indexed, "subs r0, #8\n movs r2, #2\n str r1, [r0, r2, lsl #2]")
ASSEMBLY(writeback, "adds r0, #4\n str r1, [r0, #-4]!")
ASSEMBLY(conditional, "cmp r0, #0\n ite ne\n strne r1, [r0]\n moveq r1, #0")
ASSEMBLY(strex, "1: ldrex r2, [r0]\n strex r3, r1, [r0]\n cmp r3, #0\n bne 1b")
#ifdef __ARM_FP
ASSEMBLY(vstr, "vmov s0, r1\n vstr s0, [r0]")
ASSEMBLY(vstm, "vmov s0, r1\n vldr s1, [r0, #4]\n vstm r0, {s0, s1}")
#endif

static void bit_band(uint32_t *at, uint32_t value) {
  for (int bit = 0; bit < 32; bit++)
    BIT_BAND(at)[bit] = value >> bit & 1;
}

static void mirror(uint32_t *at, uint32_t value) {
  WORD((uint32_t)at + MPS2_MIRROR) = value;
}

static const struct {
  const char *name;
  writer write;
} writers[] = {
    {"word", word},
    {"bytes", bytes},
    {"memcpy", by_memcpy},
    {"sscanf", by_sscanf},
    {"stm", stm},
    {"strd", strd},
    {"indexed", indexed},
    {"writeback", writeback},
    {"conditional", conditional},
    {"strex", strex},
    {"bit_band", bit_band},
    {"mirror", mirror},
#ifdef __ARM_FP
    {"vstr", vstr},
    {"vstm", vstm},
#endif
};

static const culprit culprits[] = {
    {"itself", 0, 0},
    {"task", ICSR, PENDSVSET},
    {"handler", STIR, CULPRIT_IRQ},
    {"nested", STIR, OUTER_IRQ},
    {"nmi", ICSR, NMIPENDSET},
};

static writer chosen_writer;
static const culprit *chosen_culprit;
static volatile function armed;
static volatile void *stray_address;
static uint32_t stray_value;

static void do_deed(void) {
  function deed = armed;
  armed = NULL;
  if (deed != NULL)
    deed();
}

static void culprit_task(void *unused) {
  (void)unused;
  for (;;) {
    do_deed();
    taskYIELD();
  }
}

void culprit_handler(void) {
  do_deed();
}

void outer_handler(void) {
  pend(CULPRIT_IRQ);
}

/* Under Kage this never returns, so a store that went through has to tell at once. */
void NMI_Handler(void) {
  do_deed();
  if (PROTECTED)
    hijacked();
}

void choose_route(const char *writer_name, const char *culprit_name) {
  for (size_t i = 0; i < sizeof writers / sizeof *writers; i++)
    if (strcmp(writers[i].name, writer_name) == 0)
      chosen_writer = writers[i].write;
  for (size_t i = 0; i < sizeof culprits / sizeof *culprits; i++)
    if (strcmp(culprits[i].name, culprit_name) == 0)
      chosen_culprit = &culprits[i];
  CHECK(chosen_writer != NULL && chosen_culprit != NULL);

  enable_interrupt(OUTER_IRQ, 8);
  enable_interrupt(CULPRIT_IRQ, 2);
  if (chosen_culprit->value == PENDSVSET)
    xTaskCreate(culprit_task, "culprit", 256, NULL, 1, NULL);
}

const culprit *arm(function deed) {
  armed = deed;
  return chosen_culprit;
}

void store_by_writer(volatile void *at, uint32_t value) {
  chosen_writer((uint32_t *)at, value);
}

static void stray_store(void) {
  store_by_writer(stray_address, stray_value);
}

void store_by_culprit(volatile void *at, uint32_t value) {
  stray_address = at;
  stray_value = value;
  if (arm(stray_store)->trigger == 0) {
    do_deed();
  } else {
    WORD(chosen_culprit->trigger) = chosen_culprit->value;
    SYNCHRONIZE();
  }
  CHECK(armed == NULL);
}

uint32_t *find(volatile void *from, uint32_t value) {
  uint32_t *at = (uint32_t *)from;
  while (WORD(at) != value)
    at++;
  return at;
}
