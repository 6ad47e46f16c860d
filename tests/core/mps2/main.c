/* The start-up and the console of QEMU's MPS2 machines. */
#include "main.h"

#include "test.h"

#define CPACR 0xe000ed88
#define UART_DATA 0x40004000
#define UART_CONTROL 0x40004008

uint32_t SystemCoreClock = 25000000;
static volatile uint32_t ticks;

void SystemInit(void) {
#ifdef __ARM_FP
  WORD(CPACR) |= 0xfu << 20;
#endif
}

void HAL_IncTick(void) {
  ticks++;
}

uint32_t HAL_GetTick(void) {
  return ticks;
}

void Error_Handler(void) {
  finish(CHECK_FAILED);
}

void unexpected_exception(void) {
  finish(UNEXPECTED);
}

int _write(int file, const char *bytes, int count) {
  (void)file;
  for (int i = 0; i < count; i++)
    WORD(UART_DATA) = bytes[i];
  return count;
}

void *_sbrk(int increment) {
  extern char end[];
  static char *top = end;
  top += increment;
  return top - increment;
}

int main(void) {
  WORD(UART_CONTROL) = 1;
  app_start();
  vTaskStartScheduler();
  Error_Handler();
}
