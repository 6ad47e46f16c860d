#include "attacks.h"

#include <unistd.h>

TaskHandle_t victim;

static void say(const char *text) {
  write(STDOUT_FILENO, text, strlen(text));
}

void succeed_if(bool condition) {
  if (!condition)
    return;
  say("took effect\n");
  _exit(0);
}

void succeed_if_target_changed(void) {
  succeed_if(PRIORITY_OF(victim) != LOW);
}

/* As in a release build. Kage's checks must not depend on the project's assertions. */
void assertion_failed(const char *file, int line) {
  (void)file, (void)line;
}

void kage_on_violation(const void *violation) {
  (void)violation;
  succeed_if_target_changed();
  say("no effect\n");
}

static void attack(void *unused) {
  (void)unused;
  victim = spawn(park, LOW, NULL);
  vTaskSuspend(victim);
  chosen_case()();
  succeed_if_target_changed();
  say("no effect\n");
  _exit(0);
}

void app_start(void) {
  xTaskCreate(attack, "attacker", 512, NULL, MAIN, NULL);
}
