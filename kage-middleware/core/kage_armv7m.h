/* The system registers that the core uses. CMSIS has them too, but only behind a device header. */
#ifndef KAGE_ARMV7M_H
#define KAGE_ARMV7M_H

#define KAGE_PPB 0xe0000000
#define KAGE_PPB_BYTES 0x100000

#define KAGE_ICTR 0xe000e004
#define KAGE_ACTLR 0xe000e008
#define KAGE_ICSR 0xe000ed04
#define KAGE_VTOR 0xe000ed08
#define KAGE_AIRCR 0xe000ed0c
#define KAGE_CCR 0xe000ed14
#define KAGE_SHPR1 0xe000ed18
#define KAGE_SHPR3 0xe000ed20
#define KAGE_SHCSR 0xe000ed24
#define KAGE_CFSR 0xe000ed28
#define KAGE_HFSR 0xe000ed2c
#define KAGE_MMFAR 0xe000ed34
#define KAGE_BFAR 0xe000ed38
#define KAGE_CPACR 0xe000ed88
#define KAGE_MPU_TYPE 0xe000ed90
#define KAGE_MPU_CTRL 0xe000ed94
#define KAGE_MPU_RNR 0xe000ed98
#define KAGE_MPU_RBAR 0xe000ed9c
#define KAGE_MPU_RASR 0xe000eda0
#define KAGE_DHCSR 0xe000edf0
#define KAGE_DEMCR 0xe000edfc
#define KAGE_STIR 0xe000ef00
#define KAGE_FPCCR 0xe000ef34

#define KAGE_ICSR_PENDSTSET (1 << 26)
#define KAGE_AIRCR_RESET 0x05fa0004
#define KAGE_CCR_TRAPS 0x18             /* DIV_0_TRP and UNALIGN_TRP */
#define KAGE_PENDSV_LOWEST (0xff << 16) /* in SHPR3 */
#define KAGE_SHCSR_MEMFAULTENA (1 << 16)
#define KAGE_FPCCR_LAZY 0xc0000000 /* ASPEN and LSPEN */
#define KAGE_RBAR_VALID (1 << 4)
#define KAGE_RASR_ENABLE (1 << 0)
#define KAGE_RASR_XN (1 << 28)
#define KAGE_MPU_ON 7 /* ENABLE, HFNMIENA and PRIVDEFENA */

#define KAGE_CONTROL_SPSEL (1 << 1)
#define KAGE_CONTROL_FPCA (1 << 2)
#define KAGE_RETURN_TO_PSP (1 << 2)
#define KAGE_RETURN_BASIC_FRAME (1 << 4)
#define KAGE_FRAME_PC 24
#define KAGE_FRAME_BYTES 32
#define KAGE_CACHE_LINE 32

#ifndef __ASSEMBLER__

#include <stdint.h>

#define KAGE_REGISTER(address) (*(volatile uint32_t *)(address))

/* Waits until earlier writes to system registers have taken effect. */
#define KAGE_SYNCHRONIZE() __asm__ volatile("dsb\n isb" ::: "memory")

#endif
#endif
