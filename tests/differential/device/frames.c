/* The frames and transfers of control that csmith never writes, in sizes that follow SEED. */
#include "runner.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#define NOINLINE static __attribute__((noinline))
#define PICK(salt, range) ((SEED + salt) * 2654435761u / 256 % (range))

typedef struct {
  unsigned words[1 + PICK(1, 24)];
} record;

static volatile unsigned input = SEED;
static jmp_buf escape;

NOINLINE void use(volatile char *bytes, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    bytes[i] = (char)(i * input + count);
  }
  digest_bytes(bytes, count);
}

NOINLINE unsigned large(unsigned n) {
  if (n % 5 == 0) {
    return n;
  }
  char bytes[1 + PICK(2, 2400)];
  use(bytes, sizeof bytes);
  return bytes[n % sizeof bytes];
}

NOINLINE unsigned aligned(unsigned n) {
  _Alignas(16 << PICK(3, 4)) char bytes[1 + PICK(4, 200)];
  use(bytes, sizeof bytes);
  return (uintptr_t)bytes % __alignof__(bytes) + bytes[n % sizeof bytes];
}

NOINLINE unsigned many(int a, long long b, double c, record d, int e, float f) {
  digest_bytes(&d, sizeof d);
  return a + (unsigned)b + (unsigned)c + e + (unsigned)f;
}

NOINLINE record made(unsigned n) {
  record result = {{n}};
  result.words[n % (sizeof result / 4)] += input;
  return result;
}

NOINLINE unsigned sized(unsigned n) {
  unsigned sum = 0;
  for (unsigned round = 0; round < 3; round++) {
    char bytes[1 + (n + round * 37) % 300];
    use(bytes, sizeof bytes);
    sum += many(bytes[0], sum, round, made(n), bytes[sizeof bytes - 1], 1.5f);
  }
  return sum;
}

NOINLINE unsigned allocated(unsigned n) {
  char *first = __builtin_alloca(1 + n % 90);
  use(first, 1 + n % 90);
  for (unsigned round = 0; round < n % 4; round++) {
    use(__builtin_alloca(8 + round), 8 + round);
  }
  return first[0] + (n > 1 ? allocated(n / 16) : 0);
}

NOINLINE unsigned sum(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  unsigned total = 0;
  while (count--) {
    total = total * 3 + va_arg(arguments, unsigned);
    total += (unsigned)va_arg(arguments, double);
  }
  va_end(arguments);
  return total;
}

NOINLINE unsigned variadic(unsigned n) {
  return sum(n % 4, n, 1.0, n + 1, 2.5, n + 2, 7.0);
}

NOINLINE void leave(unsigned depth) {
  char bytes[1 + depth * PICK(5, 40)];
  use(bytes, sizeof bytes);
  if (depth == 0) {
    longjmp(escape, 1);
  }
  leave(depth - 1);
  digest(bytes[0]);
}

NOINLINE unsigned jumped(unsigned n) {
  if (!setjmp(escape)) {
    leave(n % 4);
  }
  return n;
}

static int compare(const void *a, const void *b) {
  return *(const char *)a - *(const char *)b;
}

NOINLINE unsigned sorted(unsigned n) {
  char bytes[2 + PICK(6, 30)];
  use(bytes, sizeof bytes);
  qsort(bytes, sizeof bytes, 1, compare);
  return bytes[n % sizeof bytes];
}

NOINLINE unsigned threaded(unsigned n) {
  static void *const steps[] = {&&add, &&mix, &&done};
  unsigned value = n;
add:
  value += input;
  goto *steps[n++ % 3];
mix:
  value ^= value << 3;
  goto *steps[n++ % 3];
done:
  return value;
}

static unsigned (*volatile chosen)(unsigned) = threaded;

NOINLINE unsigned dispatch(unsigned kind, unsigned n) {
  switch (kind + PICK(7, 300)) {
  case PICK(7, 300):
    return large(n);
  case PICK(7, 300) + 1:
    return aligned(n);
  case PICK(7, 300) + 2:
    return sized(n) + 1;
  case PICK(7, 300) + 3:
    return allocated(n);
  case PICK(7, 300) + 4:
    return variadic(n);
  case PICK(7, 300) + 5:
    return jumped(n) * 3;
  case PICK(7, 300) + 6:
    return sorted(n);
  default:
    return chosen(n);
  }
}

int main(void) {
  for (unsigned i = 0; i < 16; i++) {
    digest(dispatch(i % 8, input % 1000 + i * 41));
  }
  return 0;
}
