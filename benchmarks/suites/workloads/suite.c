#include "bench.h"
#include "workloads.h"

#include <stdio.h>

static void run(const char *name, uint32_t (*workload)(void)) {
  bench_begin();
  uint32_t checksum = workload();
  bench_end();
  bench_report(name);
  printf("result %s %08lx\n", name, (unsigned long)checksum);
}

void bench_suite(void) {
  run("memcpy", copy_packets);
  run("printf", format_log);
  run("sorting", sort_records);
  run("parsing", parse_json);
  run("aes", encrypt_blocks);
  /* Last, since the task keeps its FP context from here on. */
  run("control", control_motor);
}
