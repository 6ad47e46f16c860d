/* What the test firmware's C and assembly share. */
#ifndef TEST_NUMBERS_H
#define TEST_NUMBERS_H

/* Exit statuses */
#define UNHARMED 0
#define CHECK_FAILED 1
#define UNEXPECTED 2
#define TOOK_EFFECT 42

#define MARK 0x5eed0000

#define NVIC_ISER 0xe000e100
#define NVIC_ISPR 0xe000e200
#define NVIC_IPR 0xe000e400
#define SYSTICK_CONTROL 0xe000e010
#define SYSTICK_RELOAD 0xe000e014
#define ICSR 0xe000ed04
#define VTOR 0xe000ed08
#define SHPR3 0xe000ed20
#define MPU_CONTROL 0xe000ed94
#define MPU_NUMBER 0xe000ed98
#define MPU_BASE 0xe000ed9c
#define MPU_ATTRIBUTES 0xe000eda0
#define STIR 0xe000ef00
#define PENDSVSET (1 << 28)

/* Interrupts that only software raises, and the names of their handlers */
#define PLACE_IRQ 6
#define place_handler EXTI0_IRQHandler
#define OUTER_IRQ 7
#define outer_handler EXTI1_IRQHandler
#define CULPRIT_IRQ 8
#define culprit_handler EXTI2_IRQHandler
#define LOW_IRQ 9
#define low_handler EXTI3_IRQHandler
#define NESTING_IRQ 10
#define nesting_handler EXTI4_IRQHandler
#define MIDDLE_IRQ 11
#define middle_handler DMA1_Channel1_IRQHandler
#define VANDAL_IRQ 12
#define vandal_handler DMA1_Channel2_IRQHandler
#define TRUSTED_IRQ 13
#define trusted_handler DMA1_Channel3_IRQHandler
#define SOAK_IRQ 14
#define soak_handler DMA1_Channel4_IRQHandler
#define NAKED_IRQ 15
#define naked_handler DMA1_Channel5_IRQHandler
#define UNHANDLED_IRQ 16

#endif
