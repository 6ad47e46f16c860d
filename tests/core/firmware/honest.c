/* What ordinary firmware does with the system registers, and must be able to go on doing. */
#include "test.h"

#define AIRCR 0xe000ed0c
#define SCR 0xe000ed10
#define CCR 0xe000ed14
#define SHPR1 0xe000ed18
#define SHCSR 0xe000ed24
#define CPACR 0xe000ed88
#define DEMCR 0xe000edfc
#define FPCCR 0xe000ef34
#define DWT_CONTROL 0xe0001000
#define DWT_CYCLES 0xe0001004

#define DIV_0_TRP (1u << 4)
#define FAULT_ENABLES (7u << 16)

static void system_registers(void) {
  WORD(VTOR) = WORD(VTOR);
  WORD(CPACR) |= 0xfu << 20;
  WORD(DEMCR) |= 1u << 24;
  WORD(DWT_CYCLES) = 0;
  WORD(DWT_CONTROL) |= 1;
#ifdef __ARM_FP
  WORD(FPCCR) |= 3u << 30;
#endif
  WORD(SCR) |= 1u << 4;
  CHECK(WORD(SCR) == 1u << 4);
  WORD(CCR) |= DIV_0_TRP;
  CHECK(WORD(CCR) & DIV_0_TRP);
  WORD(SHCSR) |= FAULT_ENABLES;
  CHECK((WORD(SHCSR) & FAULT_ENABLES) == FAULT_ENABLES);
  WORD(AIRCR) = 0x05fa0400;
  CHECK((WORD(AIRCR) & 0x700) == 0x400);
  WORD(SYSTICK_RELOAD) = 12345;
  CHECK(WORD(SYSTICK_RELOAD) == 12345);
}

/* The core relies on these two, so it leaves them as they are. */
static void fixed_priorities(void) {
  WORD(SHPR1) = 0x00f0f0f0;
  WORD(SHPR3) = 0x60000000;
  CHECK(WORD(SHPR1) == 0 && WORD(SHPR3) >> 24 == 0x60 && (WORD(SHPR3) >> 20 & 15) == 15);
}

/* The hardener can't know this address, so the store faults and the core performs it. */
static void emulated_stores(void) {
  static volatile uint8_t *volatile priorities = (uint8_t *)NVIC_IPR;
  for (uint32_t masked = 0; masked < 2; masked++) {
    uint32_t taken = 0, skipped = 0, priority = 0x30 << masked;
    __asm__ volatile("msr primask, %[masked]\n"
                     "cmp %[masked], %[masked]\n"
                     "itet eq\n"
                     "strbeq %[priority], [%[at], #20]\n"
                     "movne %[skipped], #1\n"
                     "moveq %[taken], #1\n"
                     "cpsie i"
                     : [taken] "+r"(taken), [skipped] "+r"(skipped)
                     : [masked] "r"(masked), [priority] "r"(priority), [at] "r"(priorities)
                     : "cc", "memory");
    CHECK(taken && !skipped && priorities[20] == priority);
  }
}

/* TIM2's bit in the L475's RCC_APB1ENR1. */
static void clock_by_bit_band(void) {
  enum { ENABLES = 0x40021058, ALIAS = 0x42000000 + 32 * (ENABLES - 0x40000000) };
  uint32_t before = WORD(ENABLES);
  WORD(ALIAS) = 1;
  CHECK(WORD(ENABLES) == (before | 1));
  WORD(ALIAS) = 0;
  CHECK(WORD(ENABLES) == before);
}

static __attribute__((aligned(256))) volatile uint32_t dma_buffer[64];

static void uncached_region(void) {
  enum { UNCACHED = 1 << 19, FULL_ACCESS = 3 << 24, BYTES_256 = 7 << 1, ENABLE = 1 };
  WORD(MPU_CONTROL) = 0;
  WORD(MPU_NUMBER) = 1;
  WORD(MPU_BASE) = (uint32_t)dma_buffer;
  WORD(MPU_ATTRIBUTES) = UNCACHED | FULL_ACCESS | BYTES_256 | ENABLE;
  WORD(MPU_CONTROL) = 5;
  CHECK(WORD(MPU_BASE) >> 8 == (uint32_t)dma_buffer >> 8 && WORD(MPU_ATTRIBUTES) & UNCACHED);
  vTaskDelay(1);
  dma_buffer[63] = 7;
  CHECK(dma_buffer[63] == 7);
}

__attribute__((section(".RamFunc"))) NOINLINE static uint32_t in_ram(uint32_t value) {
  dma_buffer[0] = value;
  return uxTaskPriorityGet(NULL) + dma_buffer[0];
}

static void ram_function(void) {
  uint32_t (*volatile pointer)(uint32_t) = in_ram;
  CHECK(in_ram(number) == number + 1 && pointer(5) == 6);
}

/* One board's script puts this into external RAM. */
static __attribute__((section(".bss.far"))) volatile uint32_t far[3];

static void external_data(void) {
  far[2] = number;
  CHECK((uint32_t)far >> 28 == 6 && far[2] == number);
}

static volatile uint32_t naked_runs;

void count_naked_run(void) {
  naked_runs++;
}

__attribute__((naked)) void naked_handler(void) {
  __asm__("push {r4, lr}\n bl count_naked_run\n pop {r4, pc}");
}

static void naked_interrupt(void) {
  enable_interrupt(NAKED_IRQ, 3);
  pend(NAKED_IRQ);
  CHECK(naked_runs == 1);
}

/* Its handler is the start-up file's weak one. */
static void unhandled_interrupt(void) {
  enable_interrupt(UNHANDLED_IRQ, 3);
  pend(UNHANDLED_IRQ);
}

static volatile double third = 1.0 / 3, product;

static void multiply(void) {
  product = third * 7 * third;
}

/* The sum stays in a register while the culprit computes too. */
static void double_arithmetic(void) {
  double sum = 0;
  for (int i = 0; i < 4; i++) {
    const culprit *by = arm(multiply);
    sum += third;
    WORD(by->trigger) = by->value;
    SYNCHRONIZE();
  }
  CHECK(sum == 4 * third && product == third * 7 * third);
}

const test_case honest_cases[] = {
    {"system_registers", system_registers},
    {"fixed_priorities", fixed_priorities},
    {"emulated_stores", emulated_stores},
    {"clock_by_bit_band", clock_by_bit_band},
    {"uncached_region", uncached_region},
    {"ram_function", ram_function},
    {"external_data", external_data},
    {"naked_interrupt", naked_interrupt},
    {"unhandled_interrupt", unhandled_interrupt},
    {"double_arithmetic", double_arithmetic},
    {NULL, NULL},
};
