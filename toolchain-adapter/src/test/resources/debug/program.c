/* Gives the compilers reason to emit every kind of DWARF that holds a code address. */
#include "inlined.h"

extern int sink(int);
extern void fill(void *, int);
extern void stop(int) __attribute__((noreturn));

int scopes(int count, int seed) {
  int total = 0;
  for (int i = 0; i < count; i++) {
    int step = mixed(seed + i);
    if (__builtin_expect(step < 0, 0)) {
      int twice = sink(step) * 2;
      total -= mixed(twice);
    }
    total += step;
  }
  return total;
}

void ends_in_a_call(int code) {
  sink(code);
  stop(code + 1);
}

int two_exits(int kind, float scale) {
  char buffer[600];
  fill(buffer, kind);
  switch (kind) {
  case 0:
    return buffer[3];
  case 1:
    return sink((int)(scale * (float)sink(2)));
  case 2:
    goto out;
  case 3:
    return sink(7) + sink(8) + sink(9) + sink(10) + sink(11) + sink(12) + sink(13) + sink(14);
  }
  sink(kind);
out:
  return kind;
}

int dynamic(int size) {
  int values[size];
  fill(values, size);
  return values[0];
}

int tail(int value) {
  return sink(value + 1);
}
