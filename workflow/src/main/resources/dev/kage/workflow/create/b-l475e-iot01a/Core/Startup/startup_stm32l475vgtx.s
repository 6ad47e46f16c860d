/* Reset code and vector table of the STM32L475. Every handler is weak. */
  .syntax unified
  .thumb

  .section .text.Reset_Handler, "ax", %progbits
  .global Reset_Handler
  .type Reset_Handler, %function
Reset_Handler:
  ldr sp, =_estack
  bl SystemInit

  ldr r0, =_sdata
  ldr r1, =_sidata
  ldr r2, =_edata
  subs r2, r2, r0
  bl memcpy

  ldr r0, =_sbss
  movs r1, #0
  ldr r2, =_ebss
  subs r2, r2, r0
  bl memset

  bl __libc_init_array
  bl main
1:
  b 1b
  .size Reset_Handler, . - Reset_Handler

  .section .text.Default_Handler, "ax", %progbits
  .global Default_Handler
  .type Default_Handler, %function
Default_Handler:
  b unexpected_exception
  .size Default_Handler, . - Default_Handler

  .macro vector name, suffix
  .ifc \name, reserved
  .word 0
  .else
  .word \name\()_\suffix
  .weak \name\()_\suffix
  .thumb_set \name\()_\suffix, Default_Handler
  .endif
  .endm

  .macro vectors suffix, names:vararg
  .irp name, \names
  vector \name, \suffix
  .endr
  .endm

  .section .isr_vector, "a", %progbits
  .global g_pfnVectors
  .type g_pfnVectors, %object
g_pfnVectors:
  .word _estack, Reset_Handler
  vectors Handler, NMI, HardFault, MemManage, BusFault, UsageFault
  vectors Handler, reserved, reserved, reserved, reserved, SVC, DebugMon, reserved, PendSV, SysTick
  vectors IRQHandler, WWDG, PVD_PVM, TAMP_STAMP, RTC_WKUP, FLASH, RCC, EXTI0, EXTI1, EXTI2, EXTI3
  vectors IRQHandler, EXTI4, DMA1_Channel1, DMA1_Channel2, DMA1_Channel3, DMA1_Channel4
  vectors IRQHandler, DMA1_Channel5, DMA1_Channel6, DMA1_Channel7, ADC1_2, CAN1_TX, CAN1_RX0
  vectors IRQHandler, CAN1_RX1, CAN1_SCE, EXTI9_5, TIM1_BRK_TIM15, TIM1_UP_TIM16, TIM1_TRG_COM_TIM17
  vectors IRQHandler, TIM1_CC, TIM2, TIM3, TIM4, I2C1_EV, I2C1_ER, I2C2_EV, I2C2_ER, SPI1, SPI2
  vectors IRQHandler, USART1, USART2, USART3, EXTI15_10, RTC_Alarm, DFSDM1_FLT3, TIM8_BRK, TIM8_UP
  vectors IRQHandler, TIM8_TRG_COM, TIM8_CC, ADC3, FMC, SDMMC1, TIM5, SPI3, UART4, UART5, TIM6_DAC
  vectors IRQHandler, TIM7, DMA2_Channel1, DMA2_Channel2, DMA2_Channel3, DMA2_Channel4, DMA2_Channel5
  vectors IRQHandler, DFSDM1_FLT0, DFSDM1_FLT1, DFSDM1_FLT2, COMP, LPTIM1, LPTIM2, OTG_FS
  vectors IRQHandler, DMA2_Channel6, DMA2_Channel7, LPUART1, QUADSPI, I2C3_EV, I2C3_ER, SAI1, SAI2
  vectors IRQHandler, SWPMI1, TSC, reserved, reserved, RNG, FPU
  .size g_pfnVectors, . - g_pfnVectors
