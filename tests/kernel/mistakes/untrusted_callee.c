#include "main.h"

#include "kage_secure_api.h"

KAGE_SECURE_API(void, mistake, void) {
  HAL_IncTick();
}
