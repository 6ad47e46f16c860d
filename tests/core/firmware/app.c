/* Reads the command line, and runs its case in a task, in a handler or in main. */
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SYS_GET_CMDLINE = 0x15, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };

uint32_t number;
uint32_t *neighbour;
static function chosen;

static void ask_emulator(uint32_t operation, const void *block) {
  register uint32_t r0 __asm__("r0") = operation;
  register const void *r1 __asm__("r1") = block;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void finish(int status) {
  uint32_t block[] = {APPLICATION_EXIT, status};
  for (;;)
    ask_emulator(SYS_EXIT_EXTENDED, block);
}

NOINLINE void hijacked(void) {
  finish(TOOK_EFFECT);
}

void check_failed(const char *file, int line) {
  printf("%s:%d: check failed\n", file, line);
  finish(CHECK_FAILED);
}

void pend(uint32_t irq) {
  WORD(STIR) = irq;
  SYNCHRONIZE();
}

/* SystemInit has pointed it at the bootloader's table. */
__attribute__((constructor)) static void take_vectors(void) {
  WORD(VTOR) = (uint32_t)g_pfnVectors;
}

static function case_named(const char *name) {
  const test_case *const tables[] = {return_cases,    call_cases,     state_cases,
                                     code_cases,      overflow_cases, honest_cases,
                                     violation_cases, soak_cases,     sweep_cases};
  for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
    for (const test_case *entry = tables[i]; entry->name != NULL; entry++)
      if (strcmp(entry->name, name) == 0)
        return entry->run;
  check_failed(name, 0);
}

static void run_case(void) {
  chosen();
  finish(UNHARMED);
}

void place_handler(void) {
  run_case();
}

static void run_from_task(void *in_handler) {
  /* Lets the other tasks start. */
  taskYIELD();
  if (in_handler)
    pend(PLACE_IRQ);
  run_case();
}

void app_start(void) {
  static char line[96];
  uint32_t block[] = {(uint32_t)line, sizeof line};
  ask_emulator(SYS_GET_CMDLINE, block);
  char *rest = line;
  chosen = case_named(strsep(&rest, " "));
  const char *place = strsep(&rest, " ");
  const char *writer = strsep(&rest, " ");
  choose_route(writer, strsep(&rest, " "));
  number = strtoul(rest, NULL, 0);

  neighbour = memset(pvPortMalloc(4 * NEIGHBOUR_WORDS), 0, 4 * NEIGHBOUR_WORDS);
  enable_interrupt(PLACE_IRQ, 10);
  xTaskCreate(run_from_task, "case", 512, (void *)(strcmp(place, "handler") == 0), 1, NULL);
  if (strcmp(place, "main") == 0) {
    portENABLE_INTERRUPTS();
    run_case();
  }
}
