/* Times spans of code. A board reads its cycle counter, and under QEMU, which has none, the trace
 * between the two calls of bench_now is weighed instead. */
#ifndef BENCH_H
#define BENCH_H

#include <stdint.h>

#define BENCH_MAX_SPANS 8

extern uint32_t bench_started, bench_spans[BENCH_MAX_SPANS], bench_count;

uint32_t bench_now(void);

static inline void bench_begin(void) {
  bench_started = bench_now();
}

static inline void bench_end(void) {
  uint32_t cycles = bench_now() - bench_started;
  bench_spans[bench_count++] = cycles;
}

/* Prints "bench NAME" and the counter's figure for each span since the last report. */
void bench_report(const char *name);

/* The suite. It runs in a privileged task of this priority. */
void bench_suite(void);
#define BENCH_PRIORITY 4

#endif
