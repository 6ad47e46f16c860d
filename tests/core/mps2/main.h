/* What a `kage new` project's sources need of a board, for QEMU's MPS2 machines. */
#ifndef MAIN_H
#define MAIN_H

#include <stdint.h>

#define __weak __attribute__((weak))
#define __WFI() __asm__ volatile("wfi")

void HAL_IncTick(void);
uint32_t HAL_GetTick(void);
void app_start(void);
__attribute__((noreturn)) void Error_Handler(void);

#endif
