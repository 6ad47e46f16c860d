/* Sorts records with qsort, which calls through a pointer, and numbers with a merge sort. */
#include "workloads.h"

#include <stdlib.h>

#define COUNT 300

typedef struct {
  uint32_t key, value;
} record;

static record records[COUNT];
static uint32_t numbers[COUNT], spare[COUNT];

static int by_key(const void *left, const void *right) {
  uint32_t a = ((const record *)left)->key, b = ((const record *)right)->key;
  return (a > b) - (a < b);
}

static void merge_sort(uint32_t *items, int count) {
  if (count < 2) {
    return;
  }
  int half = count / 2;
  merge_sort(items, half);
  merge_sort(items + half, count - half);
  for (int out = 0, a = 0, b = half; out < count; out++) {
    spare[out] = b == count || (a < half && items[a] <= items[b]) ? items[a++] : items[b++];
  }
  for (int i = 0; i < count; i++) {
    items[i] = spare[i];
  }
}

uint32_t sort_records(void) {
  uint32_t random = 3, checksum = 0;
  for (int i = 0; i < COUNT; i++) {
    records[i] = (record){next_random(&random), i};
    numbers[i] = next_random(&random);
  }
  qsort(records, COUNT, sizeof *records, by_key);
  merge_sort(numbers, COUNT);
  for (int i = 0; i < COUNT; i++) {
    checksum = 31 * checksum + records[i].value + numbers[i];
  }
  return checksum;
}
