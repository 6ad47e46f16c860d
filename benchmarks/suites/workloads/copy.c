/* Moves packets of mixed lengths and alignments with the C library's routines. */
#include "workloads.h"

#include <string.h>

#define MAX_PACKET 256
#define HEADER 14

static uint8_t source[MAX_PACKET + 4], frame[HEADER + MAX_PACKET + 4];

uint32_t copy_packets(void) {
  uint32_t random = 1, checksum = 0;
  for (int packet = 0; packet < 100; packet++) {
    size_t length = 8 + next_random(&random) % (MAX_PACKET - 8);
    size_t offset = next_random(&random) % 4;
    memset(source + offset, packet, length);
    memcpy(frame, source + offset, length);
    memmove(frame + HEADER, frame, length);
    checksum = 31 * checksum + frame[length];
  }
  return checksum;
}
