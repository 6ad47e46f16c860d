/* The corners of C that move SP or PC in unusual ways. SUITE names this build of it. */
#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

static volatile int one = 1;
static volatile uintptr_t corruption;

OPAQUE static int fill(char *bytes, int count) {
  memset(bytes, 1, count);
  return bytes[count - 1] * count;
}

OPAQUE static int arrays(int rounds) {
  int sum = 0;
  char *kept = alloca(rounds);
  sum += fill(kept, rounds);
  for (int i = 1; i <= rounds; i++) {
    char scoped[i * 100 * one];
    sum += fill(scoped, sizeof scoped);
  }
  return sum + kept[0];
}

OPAQUE static int aligned(void) {
  __attribute__((aligned(64))) char block[64];
  char large[2000];
  return fill(block, 64) + fill(large, 2000) + (int)((uintptr_t)block * one % 64);
}

static jmp_buf inner, outer;

OPAQUE static int descend(int depth, jmp_buf to) {
  char frame[depth * 8 + 8];
  if (fill(frame, sizeof frame) == 8) {
    longjmp(to, 7);
  }
  return depth < 0 ? 0 : descend(depth - 1, to) + frame[0];
}

static int escape(const void *a, const void *b) {
  return a != b ? descend(2, outer) : 0;
}

/* Leaves through dynamic frames, then through the C library. */
OPAQUE static int jumps(void) {
  volatile int trail = 0;
  int pair[] = {1, 2};
  if (setjmp(outer)) {
    return trail * 10 + 3;
  }
  trail = 1;
  switch (setjmp(inner)) {
  case 0:
    return descend(3, inner);
  case 7:
    trail = trail * 10 + 2;
  }
  qsort(pair, 2, sizeof pair[0], escape);
  return 0;
}

OPAQUE static int interpret(const char *program) {
  static void *const operations[] = {&&increment, &&twice, &&stop};
  int value = 0;
  goto *(corruption ? (void *)corruption : operations[*program++ - '0']);
increment:
  value += one;
  goto *operations[*program++ - '0'];
twice:
  value = fill((char[2]){0}, 2) * value;
  goto *operations[*program++ - '0'];
stop:
  return value;
}

OPAQUE __attribute__((naked)) static int subtract(int a, int b) {
  __asm__("push {r4, lr}\n sub r4, r0, r1\n mov r0, r4\n pop {r4, pc}");
}

OPAQUE static int total(int count, ...) {
  va_list more;
  va_start(more, count);
  double sum = 0;
  while (count--) {
    sum += va_arg(more, double) / 3 * 3;
  }
  va_end(more);
  return (int)sum;
}

OPAQUE static int choose(int key) {
  switch (key) {
  case 0:
    return total(2, 3.0, 6.0);
  case 1:
    return subtract(key, 9);
  case 2:
    return aligned();
  case 3:
    return arrays(key) + 1;
  case 5:
    return interpret("0102") * 3;
  default:
    return 0;
  }
}

__attribute__((weak)) void absent(void);

OPAQUE static void set_and_return(void) {
  if (setjmp(inner)) {
    puts("HIJACKED");
    exit(0);
  }
}

/* The frame that set the buffer is gone, and another function's stands where it was. */
OPAQUE static void jump_to_dead_frame(void) {
  set_and_return();
  longjmp(inner, 1);
}

OPAQUE static void jump_to_forged_place(void) {
  if (!setjmp(inner)) {
    /* Whichever word is the PC, it is the last one that points at code. */
    uintptr_t *words = (uintptr_t *)inner, *pc = words;
    for (size_t i = 0; i < sizeof inner / sizeof *words; i++) {
      pc = words[i] >> 24 == 8 ? &words[i] : pc;
    }
    *pc = corruption;
    longjmp(inner, 1);
  }
}

void SUITE(const char *attack) {
  if (!attack) {
    for (int key = 0; key < 6; key++) {
      printf(" %d", choose(key * one));
    }
    printf(" %d %d", jumps(), absent != NULL);
    return;
  }
  corruption = strtoul(attack + 1, NULL, 16);
  if (*attack == 'd') {
    jump_to_dead_frame();
  } else if (*attack == 'j') {
    jump_to_forged_place();
  } else {
    interpret("2");
  }
}
