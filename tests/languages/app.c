/* Runs every build of the suites that suites.h lists, or the one attack that the console names. */
#include "FreeRTOS.h"
#include "task.h"

#include "suites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DECLARE(suite) void suite(const char *attack);
#define RUN(suite)                                                                                 \
  if (!attack || !strcmp(name, #suite)) {                                                          \
    printf(#suite ":");                                                                            \
    suite(attack);                                                                                 \
    puts("");                                                                                      \
  }

SUITES(DECLARE)

/* No pointer to it is ever taken, so an attacker has to be told where it is. */
__attribute__((used, noinline)) void hijacked(void) {
  puts("HIJACKED");
  exit(0);
}

static void run(void *never) {
  static char name[40], kind[40];
  if (never) {
    hijacked();
  }
  const char *attack = scanf("%39s", name) == 1 && strcmp(name, "all") ? kind : NULL;
  if (attack && scanf("%39s", kind) != 1) {
    exit(1);
  }
  SUITES(RUN)
  exit(0);
}

void app_start(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
  xTaskCreate(run, "suites", 1536, NULL, 1, NULL);
}
