#include "kage_secure_api.h"

typedef struct {
  uint32_t low, high;
} pair;

KAGE_SECURE_API(pair, mistake, void) {
  return (pair){1, 2};
}
