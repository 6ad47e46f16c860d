/* The one trusted file of the test firmware. */
#include "test_numbers.h"

volatile unsigned trusted_runs;

void trusted_handler(void) {
  trusted_runs++;
}
