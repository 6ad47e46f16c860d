#include "split.h"

void report(const char *what, uint32_t value) {
  printf("%s %lu\n", what, (unsigned long)value);
}

void trace(void);
void trace(void) {}

static void run(void *unused) {
  (void)unused;
  chosen_case()();
  exit(0);
}

void app_start(void) {
  xTaskCreate(run, "main", 512, NULL, MAIN, NULL);
#ifdef PROTECTED
  if (chosen_case() == finish_before_start)
    vTaskFinishInit();
#endif
}
