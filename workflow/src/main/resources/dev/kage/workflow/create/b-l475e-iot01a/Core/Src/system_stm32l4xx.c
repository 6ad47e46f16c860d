/* The part of CMSIS that a project supplies. The HAL reads these tables. */
#include "main.h"

#include <unistd.h>

uint32_t SystemCoreClock = MSI_VALUE;

const uint8_t AHBPrescTable[16] = {[8] = 1, 2, 3, 4, 6, 7, 8, 9};
const uint8_t APBPrescTable[8] = {[4] = 1, 2, 3, 4};
const uint32_t MSIRangeTable[12] = {100000,  200000,  400000,   800000,   1000000,  2000000,
                                    4000000, 8000000, 16000000, 24000000, 32000000, 48000000};

void SystemInit(void) {
  SCB->CPACR |= 0xFU << 20; /* Full access to the FPU. */
  SCB->VTOR = FLASH_BASE;
}

void SystemCoreClockUpdate(void) {
  uint32_t prescaler = (RCC->CFGR & RCC_CFGR_HPRE) >> RCC_CFGR_HPRE_Pos;
  SystemCoreClock = HAL_RCC_GetSysClockFreq() >> AHBPrescTable[prescaler];
}

/* Stops with 128 plus the exception's number, so 131 is a HardFault. */
void unexpected_exception(void) {
  _exit(128 + __get_IPSR());
}
