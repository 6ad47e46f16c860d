/* Formats log lines with the C library. */
#include "workloads.h"

#include <stdio.h>

uint32_t format_log(void) {
  static const char *const levels[] = {"debug", "info", "warning", "error"};
  uint32_t random = 2, checksum = 0;
  for (int line = 0; line < 60; line++) {
    char text[96];
    unsigned value = next_random(&random);
    int length = snprintf(text, sizeof text, "[%8u] %-7s sensor %d: %5d mV, flags 0x%04x\n", value,
                          levels[value % 4], line, (int)(value % 6600) - 3300, value & 0xffff);
    checksum = 31 * checksum + length + text[value % length];
  }
  return checksum;
}
