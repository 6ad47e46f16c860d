/* A thermostat with a serial console, for the B-L475E-IOT01A. The green LED is the heater, and the
 * room is simulated. Nothing here knows of Kage.
 *
 *   USART1 interrupt --bytes--> console task --orders--> control task --readings--> console task
 */
#include "main.h"

#include "FreeRTOS.h"
#include "queue.h"
#include "stream_buffer.h"
#include "task.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  float target;
  int minutes;
} order;

typedef struct {
  float temperature;
  float power;
} reading;

static StreamBufferHandle_t typed;
static QueueHandle_t orders, readings;
static uint8_t received;
static float target = 20.0f;

void USART1_IRQHandler(void) {
  HAL_UART_IRQHandler(&huart1);
}

void HAL_UART_RxCpltCallback(UART_HandleTypeDef *uart) {
  BaseType_t woken = pdFALSE;
  xStreamBufferSendFromISR(typed, &received, 1, &woken);
  HAL_UART_Receive_IT(uart, &received, 1);
  portYIELD_FROM_ISR(woken);
}

/* The HAL stops receiving after an overrun. */
void HAL_UART_ErrorCallback(UART_HandleTypeDef *uart) {
  HAL_UART_Receive_IT(uart, &received, 1);
}

static void control(void *unused) {
  const float outside = 12.0f, full_power_rise = 18.0f;
  reading now = {.temperature = outside};
  float integral = 0.0f;
  order next;
  (void)unused;
  while (xQueueReceive(orders, &next, portMAX_DELAY)) {
    for (int minute = 0; minute < next.minutes; minute++) {
      float error = next.target - now.temperature;
      integral = fminf(fmaxf(integral + 0.02f * error, 0.0f), 1.0f);
      now.power = fminf(fmaxf(0.2f * error + integral, 0.0f), 1.0f);
      float settles_at = outside + full_power_rise * now.power;
      now.temperature = settles_at + (now.temperature - settles_at) * expf(-0.1f);
      HAL_GPIO_WritePin(GPIOB, GPIO_PIN_14, now.power > 0.5f ? GPIO_PIN_SET : GPIO_PIN_RESET);
      vTaskDelay(pdMS_TO_TICKS(10));
    }
    xQueueSend(readings, &now, portMAX_DELAY);
  }
}

static void set(const char *degrees) {
  target = strtof(degrees, NULL);
  printf("target %.1f C\n", target);
}

static void wait(const char *minutes) {
  order next = {target, atoi(minutes)};
  reading result;
  xQueueSend(orders, &next, portMAX_DELAY);
  xQueueReceive(readings, &result, portMAX_DELAY);
  printf("after %d min: %.1f C, heater at %.0f%%\n", next.minutes, result.temperature,
         100.0f * result.power);
}

static void quit(const char *unused) {
  (void)unused;
  exit(0);
}

static const struct {
  const char *name;
  void (*run)(const char *argument);
} commands[] = {{"set", set}, {"wait", wait}, {"quit", quit}};

static void obey(const char *line) {
  for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
    size_t length = strlen(commands[i].name);
    if (strncmp(line, commands[i].name, length) == 0) {
      commands[i].run(line + length);
      return;
    }
  }
  printf("unknown command: %s\n", line);
}

static void console(void *unused) {
  char line[32], byte;
  size_t length = 0;
  (void)unused;
  puts("thermostat: set DEGREES, wait MINUTES, quit");
  HAL_NVIC_SetPriority(USART1_IRQn, configLIBRARY_MAX_SYSCALL_INTERRUPT_PRIORITY, 0);
  HAL_NVIC_EnableIRQ(USART1_IRQn);
  HAL_UART_Receive_IT(&huart1, &received, 1);
  while (xStreamBufferReceive(typed, &byte, 1, portMAX_DELAY)) {
    if (byte != '\n' && byte != '\r') {
      line[length] = byte;
      length += length < sizeof line - 1;
    } else if (length > 0) {
      line[length] = '\0';
      length = 0;
      obey(line);
    }
  }
}

void app_start(void) {
  GPIO_InitTypeDef led = {.Pin = GPIO_PIN_14, .Mode = GPIO_MODE_OUTPUT_PP};
  HAL_GPIO_Init(GPIOB, &led);
  typed = xStreamBufferCreate(256, 1);
  orders = xQueueCreate(1, sizeof(order));
  readings = xQueueCreate(1, sizeof(reading));
  xTaskCreate(console, "console", 512, NULL, 1, NULL);
  xTaskCreate(control, "control", 256, NULL, 2, NULL);
}
