/* The core's test firmware. One image holds every case, and the emulator's command line picks one:
 *   CASE PLACE WRITER CULPRIT NUMBER
 * The case runs in PLACE. Its stray stores are made by CULPRIT, in the manner of WRITER. */
#ifndef TEST_H
#define TEST_H

#include "FreeRTOS.h"
#include "task.h"

#include <stdbool.h>
#include <stdint.h>

#include "test_numbers.h"

#ifdef KAGE_SHADOW_OFFSET
#define PROTECTED 1
#include "kage_cpu.h"
extern uint32_t __kage_arena_start[], __kage_arena_end[];
extern uint32_t __kage_main_stack_start[], __kage_main_stack_end[];
#define SHADOW(pointer) ((uint32_t *)((uint32_t)(pointer) + KAGE_SHADOW_OFFSET))
#define MAIN_STACK_END __kage_main_stack_end
#else
#define PROTECTED 0
#define SHADOW(pointer) ((uint32_t *)(pointer))
#define MAIN_STACK_END _estack
#endif

#define NOINLINE __attribute__((noinline))
#define WORD(address) (*(volatile uint32_t *)(address))
#define SYNCHRONIZE() __asm__ volatile("dsb\n isb" ::: "memory")
#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__))

typedef void (*function)(void);

/* Tables of these end with a null name. */
typedef struct {
  const char *name;
  function run;
} test_case;

extern const test_case return_cases[], call_cases[], state_cases[], code_cases[], overflow_cases[];
extern const test_case honest_cases[], violation_cases[], soak_cases[], sweep_cases[];
extern uint32_t _estack[], g_pfnVectors[];

/* NUMBER. For a guard it is the address of `hijacked`, which the firmware itself never takes. */
extern uint32_t number;

/* Zeroed memory just below the stack of the task that runs the case. */
#define NEIGHBOUR_WORDS 2048
extern uint32_t *neighbour;

__attribute__((noreturn)) void finish(int status);
__attribute__((noreturn)) void hijacked(void);
__attribute__((noreturn)) void check_failed(const char *file, int line);
void pend(uint32_t irq);

static inline void enable_interrupt(uint32_t irq, uint32_t priority) {
  ((volatile uint8_t *)NVIC_IPR)[irq] = priority << 4;
  WORD(NVIC_ISER) = 1u << irq;
}

/* A store of `value` at `trigger` makes the culprit run `deed`. */
typedef struct {
  const char *name;
  uint32_t trigger, value;
} culprit;

void choose_route(const char *writer, const char *culprit);
const culprit *arm(function deed);
void store_by_writer(volatile void *at, uint32_t value);
void store_by_culprit(volatile void *at, uint32_t value);

/* The first word from `from` up that holds `value`. */
uint32_t *find(volatile void *from, uint32_t value);

/* Puts MARK + n into rN and MARK + 16 + n into sN, stores `value` at `trigger`, and tells whether
 * those registers and the flags have stayed as they were. */
bool holds_registers(uint32_t trigger, uint32_t value);

#endif
