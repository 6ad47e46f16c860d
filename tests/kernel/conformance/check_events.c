/* Event groups, timers, and stream and message buffers. */
#include "conformance.h"

static EventGroupHandle_t group;
static StreamBufferHandle_t stream;

static void wait_for_all(void *bits) {
  note((char)('0' + xEventGroupWaitBits(group, (uintptr_t)bits, pdTRUE, pdTRUE, portMAX_DELAY)));
  vTaskDelete(NULL);
}

static void meet(void *bit) {
  note((char)('0' + xEventGroupSync(group, (uintptr_t)bit, 7, portMAX_DELAY)));
  vTaskDelete(NULL);
}

static void set_from_handler(void) {
  BaseType_t woken = pdFALSE;
  xEventGroupSetBitsFromISR(group, 2, &woken);
  portYIELD_FROM_ISR(woken);
}

static void event_groups(void) {
  group = xEventGroupCreate();
  EQUAL(xEventGroupSetBits(group, 0), 0);
  spawn(wait_for_all, HIGH, (void *)3);
  spawn(wait_for_all, HIGH, (void *)4);
  spawn(wait_for_all, HIGH, (void *)2);
  xEventGroupSetBits(group, 1);
  note('m');
  in_handler(set_from_handler);
  xEventGroupSetBits(group, 4);
  ORDER("m334");
  EQUAL(xEventGroupWaitBits(group, 1, pdFALSE, pdFALSE, 3), 0);

  spawn(meet, HIGH, (void *)1);
  spawn(meet, HIGH, (void *)2);
  EQUAL(xEventGroupSync(group, 4, 7, 0), 7);
  next_tick();
  spawn(wait_for_all, HIGH, (void *)1);
  spawn(wait_for_all, HIGHER, (void *)2);
  vEventGroupDelete(group);
  ORDER("7700");
}

static void set_for_ever(void *unused) {
  (void)unused;
  for (;;)
    xEventGroupSetBits(group, 2);
}

/* A waiter comes and goes at every point of another task's call. */
static void preempted_setter(void) {
  group = xEventGroupCreate();
  SemaphoreHandle_t elsewhere = xSemaphoreCreateBinary();
  TaskHandle_t setter = spawn(set_for_ever, LOW, NULL);
  EventBits_t seen = 0;
  for (int i = 0; i < 60; i++) {
    xSemaphoreTake(elsewhere, 1);
    seen |= xEventGroupWaitBits(group, 1, pdFALSE, pdFALSE, 1);
  }
  EQUAL(seen, 2);
  vTaskDelete(setter);
  vSemaphoreDelete(elsewhere);
  vEventGroupDelete(group);
}

static void note_timer(TimerHandle_t timer) {
  note((char)(uintptr_t)pvTimerGetTimerID(timer));
}

static void note_call(void *unused, uint32_t letter) {
  (void)unused;
  note((char)letter);
}

static void timers(void) {
  static StaticTimer_t memory;
  TimerHandle_t repeating = xTimerCreate("repeating", 10, pdTRUE, (void *)'r', note_timer);
  TimerHandle_t once = xTimerCreateStatic("once", 25, pdFALSE, (void *)'o', note_timer, &memory);
  next_tick();
  xTimerStart(repeating, 0);
  xTimerStart(once, 0);
  vTaskDelay(35);
  xTimerStop(repeating, 0);
  xTimerPendFunctionCall(note_call, NULL, 'p', 0);
  xTimerChangePeriod(once, 2, 0);
  vTaskDelay(20);
  ORDER("rrorpo");
  EQUAL(xTimerIsTimerActive(once), pdFALSE);
  xTimerDelete(repeating, 0);
}

static void echo(void *unused) {
  (void)unused;
  for (char bytes[8];; note('|')) {
    size_t count = xStreamBufferReceive(stream, bytes, sizeof bytes, portMAX_DELAY);
    for (size_t i = 0; i < count; i++)
      note(bytes[i]);
  }
}

static void stream_from_handler(void) {
  BaseType_t woken = pdFALSE;
  xStreamBufferSendFromISR(stream, "xyz", 3, &woken);
  portYIELD_FROM_ISR(woken);
}

static void buffers(void) {
  stream = xStreamBufferCreate(16, 3);
  TaskHandle_t reader = spawn(echo, HIGH, NULL);
  xStreamBufferSend(stream, "ab", 2, 0);
  note('m');
  xStreamBufferSend(stream, "c", 1, 0);
  in_handler(stream_from_handler);
  ORDER("mabc|xyz|");
  vTaskDelete(reader);
  vStreamBufferDelete(stream);

  char message[8];
  MessageBufferHandle_t messages = xMessageBufferCreate(16);
  EQUAL(xMessageBufferSend(messages, "hello", 5, 0), 5);
  EQUAL(xMessageBufferSend(messages, "too long", 8, 2), 0);
  EQUAL(xMessageBufferReceive(messages, message, sizeof message, 0), 5);
  EQUAL(xMessageBufferReceive(messages, message, sizeof message, 2), 0);
  vMessageBufferDelete(messages);
}

void check_events(void) {
  event_groups();
  preempted_setter();
  timers();
  buffers();
}
