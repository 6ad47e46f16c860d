#include "main.h"

#include "FreeRTOS.h"
#include "task.h"

#include <unistd.h>

UART_HandleTypeDef huart1;

static void check(HAL_StatusTypeDef status) {
  if (status != HAL_OK) {
    Error_Handler();
  }
}

/* 80 MHz: the 16 MHz internal oscillator, times 10, over 2. */
static void start_clock(void) {
  RCC_OscInitTypeDef oscillator = {
      .OscillatorType = RCC_OSCILLATORTYPE_HSI,
      .HSIState = RCC_HSI_ON,
      .HSICalibrationValue = RCC_HSICALIBRATION_DEFAULT,
      .PLL = {.PLLState = RCC_PLL_ON,
              .PLLSource = RCC_PLLSOURCE_HSI,
              .PLLM = 1,
              .PLLN = 10,
              .PLLP = RCC_PLLP_DIV7,
              .PLLQ = RCC_PLLQ_DIV2,
              .PLLR = RCC_PLLR_DIV2},
  };
  RCC_ClkInitTypeDef clocks = {
      .ClockType =
          RCC_CLOCKTYPE_SYSCLK | RCC_CLOCKTYPE_HCLK | RCC_CLOCKTYPE_PCLK1 | RCC_CLOCKTYPE_PCLK2,
      .SYSCLKSource = RCC_SYSCLKSOURCE_PLLCLK,
      .AHBCLKDivider = RCC_SYSCLK_DIV1,
      .APB1CLKDivider = RCC_HCLK_DIV1,
      .APB2CLKDivider = RCC_HCLK_DIV1,
  };
  __HAL_RCC_SYSCFG_CLK_ENABLE();
  __HAL_RCC_PWR_CLK_ENABLE();
  check(HAL_RCC_OscConfig(&oscillator));
  /* The HAL fails unless the latency reads back, and in QEMU it always reads 0. */
  __HAL_FLASH_SET_LATENCY(FLASH_LATENCY_4);
  check(HAL_RCC_ClockConfig(&clocks, __HAL_FLASH_GET_LATENCY()));
}

static void start_console(void) {
  GPIO_InitTypeDef pins = {
      .Pin = GPIO_PIN_6 | GPIO_PIN_7,
      .Mode = GPIO_MODE_AF_PP,
      .Pull = GPIO_PULLUP,
      .Speed = GPIO_SPEED_FREQ_HIGH,
      .Alternate = GPIO_AF7_USART1,
  };
  __HAL_RCC_GPIOB_CLK_ENABLE();
  __HAL_RCC_USART1_CLK_ENABLE();
  HAL_GPIO_Init(GPIOB, &pins);
  huart1.Instance = USART1;
  huart1.Init.BaudRate = 115200;
  huart1.Init.Mode = UART_MODE_TX_RX;
  check(HAL_UART_Init(&huart1));
}

int main(void) {
  check(HAL_Init());
  start_clock();
  start_console();
  app_start();
  vTaskStartScheduler();
  Error_Handler();
}

void Error_Handler(void) {
  __disable_irq();
  _exit(1);
}
