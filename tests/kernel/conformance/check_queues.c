/* Queues, queue sets and semaphores, and so the wait lists. */
#include "conformance.h"

static QueueHandle_t queue;

static void put(char letter) {
  xQueueSend(queue, &letter, 0);
}

static void receive_once(void *name) {
  char letter;
  xQueueReceive(queue, &letter, portMAX_DELAY);
  note((char)(uintptr_t)name);
  note(letter);
  vTaskDelete(NULL);
}

static void send_once(void *name) {
  char letter = (char)(uintptr_t)name;
  xQueueSend(queue, &letter, portMAX_DELAY);
  note(letter);
  vTaskDelete(NULL);
}

static void send_from_handler(void) {
  BaseType_t woken = pdFALSE;
  xQueueSendFromISR(queue, "i", &woken);
  portYIELD_FROM_ISR(woken);
}

static void receive_from_handler(void) {
  BaseType_t woken = pdFALSE;
  char letter;
  xQueueReceiveFromISR(queue, &letter, &woken);
  note(letter);
  portYIELD_FROM_ISR(woken);
}

static void waiters(void) {
  spawn(receive_once, HIGH, (void *)'a');
  TaskHandle_t deleted = spawn(receive_once, HIGHER, (void *)'x');
  spawn(receive_once, HIGH, (void *)'b');
  spawn(receive_once, HIGHER, (void *)'c');
  vTaskDelete(deleted);
  put('1');
  in_handler(send_from_handler);
  put('2');
  ORDER("c1aib2");

  char letter;
  TickType_t start = next_tick();
  BaseType_t received = xQueueReceive(queue, &letter, 7);
  EQUAL((TickType_t)(xTaskGetTickCount() - start), 7);
  EQUAL(received, pdFALSE);

  put('2');
  xQueueSendToFront(queue, "1", 0);
  EQUAL(xQueueSend(queue, "3", 2), errQUEUE_FULL);
  EQUAL(xQueuePeek(queue, &letter, 0) ? letter : 0, '1');
  spawn(send_once, HIGH, (void *)'s');
  spawn(send_once, HIGH, (void *)'t');
  in_handler(receive_from_handler);
  xQueueReset(queue);
  ORDER("1st");
  EQUAL(uxQueueMessagesWaiting(queue), 1);
  xQueueReset(queue);
}

static void take_each(void *semaphores) {
  for (SemaphoreHandle_t *next = semaphores; *next != NULL; next++)
    xSemaphoreTake(*next, portMAX_DELAY);
  note('e');
  vTaskDelete(NULL);
}

/* More wait lists than tasks, while one list keeps its waiter throughout. */
static void many_lists(void) {
  static SemaphoreHandle_t semaphores[41];
  for (size_t i = 0; i < 40; i++)
    semaphores[i] = xSemaphoreCreateCounting(2, 0);
  spawn(receive_once, HIGH, (void *)'q');
  spawn(take_each, HIGH, semaphores);
  spawn(take_each, HIGHER, semaphores);
  for (size_t i = 0; i < 80; i++)
    xSemaphoreGive(semaphores[i / 2]);
  put('!');
  ORDER("eeq!");
  for (size_t i = 0; i < 40; i++)
    vSemaphoreDelete(semaphores[i]);
}

static void select_twice(void *set) {
  for (int i = 0; i < 2; i++)
    note(xQueueSelectFromSet(set, portMAX_DELAY) == queue ? 'q' : 's');
  vTaskDelete(NULL);
}

static void sets(void) {
  static StaticSemaphore_t memory;
  SemaphoreHandle_t semaphore = xSemaphoreCreateBinaryStatic(&memory);
  QueueSetHandle_t set = xQueueCreateSet(3);
  xQueueAddToSet(queue, set);
  xQueueAddToSet(semaphore, set);
  spawn(select_twice, HIGH, set);
  xSemaphoreGive(semaphore);
  in_handler(send_from_handler);
  ORDER("sq");
  vQueueDelete(set);
}

void check_queues(void) {
  queue = xQueueCreate(2, 1);
  vQueueAddToRegistry(queue, "letters");
  EQUAL(strcmp(pcQueueGetName(queue), "letters"), 0);
  waiters();
  next_tick();
  many_lists();
  sets();
  vQueueDelete(queue);
}
