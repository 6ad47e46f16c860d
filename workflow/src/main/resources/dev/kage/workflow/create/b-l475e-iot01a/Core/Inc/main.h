#ifndef MAIN_H
#define MAIN_H

#include "stm32l4xx_hal.h"

#ifdef __cplusplus
extern "C" {
#endif

/* USART1, which the ST-LINK shows as a serial port: 115200 baud, 8N1. */
extern UART_HandleTypeDef huart1;

/* Creates the application's tasks. The scheduler starts when it returns. */
void app_start(void);

__attribute__((noreturn)) void Error_Handler(void);

#ifdef __cplusplus
}
#endif

#endif
