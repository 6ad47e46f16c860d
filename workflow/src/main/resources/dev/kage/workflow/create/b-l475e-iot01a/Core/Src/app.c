#include "main.h"

#include "FreeRTOS.h"
#include "task.h"

#include <stdio.h>
#include <stdlib.h>

static void greet(void *unused) {
  (void)unused;
  printf("Hello from FreeRTOS %s\n", tskKERNEL_VERSION_NUMBER);
  exit(0);
}

void app_start(void) {
  xTaskCreate(greet, "greet", 512, NULL, 1, NULL);
}
