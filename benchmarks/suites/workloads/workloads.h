/* Workloads rich in stores and calls. Each returns a checksum, on which all builds must agree. */
#ifndef WORKLOADS_H
#define WORKLOADS_H

#include <stdint.h>

uint32_t copy_packets(void);
uint32_t format_log(void);
uint32_t sort_records(void);
uint32_t parse_json(void);
uint32_t encrypt_blocks(void);
uint32_t control_motor(void);

static inline uint32_t next_random(uint32_t *state) {
  return (*state = *state * 1664525u + 1013904223u) >> 8;
}

#endif
