/* The accessors of queues, event groups, timers and buffers, and their variants for handlers. */
#include "conformance.h"

static QueueHandle_t queue;
static SemaphoreHandle_t semaphore;
static EventGroupHandle_t group;
static TimerHandle_t timer;
static StreamBufferHandle_t stream;

static void note_number(uint32_t number) {
  note((char)('0' + number));
}

static void use_queues(void) {
  char letter = '-';
  note_number(uxQueueMessagesWaitingFromISR(queue));
  note_number(xQueueIsQueueEmptyFromISR(queue));
  note_number(xQueueIsQueueFullFromISR(queue));
  xQueuePeekFromISR(queue, &letter);
  note(letter);
  note_number(xSemaphoreGiveFromISR(semaphore, NULL));
}

static void use_set(void) {
  note(xQueueSelectFromSetFromISR(queue) == semaphore ? 's' : '-');
}

static void ask_for_holder(void) {
  note(xSemaphoreGetMutexHolderFromISR(semaphore) == xTaskGetCurrentTaskHandle() ? 'h' : '-');
}

static void queues(void) {
  static StaticQueue_t block;
  static StaticSemaphore_t other_block;
  static uint8_t storage[8];
  queue = xQueueCreateStatic(2, 1, storage, &block);
  semaphore = xSemaphoreCreateCountingStatic(2, 0, &other_block);
  xQueueSend(queue, "q", 0);
  in_handler(use_queues);
  ORDER("100q1");
  EQUAL(uxQueueSpacesAvailable(queue), 1);
  vQueueSetQueueNumber(queue, 5);
  EQUAL(uxQueueGetQueueNumber(queue), 5);
  EQUAL(ucQueueGetQueueType(semaphore), queueQUEUE_TYPE_COUNTING_SEMAPHORE);
#if SINCE(10, 6)
  uint8_t *found_storage;
  StaticQueue_t *found;
  TRUE(xQueueGetStaticBuffers(queue, &found_storage, &found) && found == &block);
  EQUAL(uxQueueGetQueueLength(queue) * uxQueueGetQueueItemSize(queue), 2);
#endif

#if SINCE(11, 2)
  queue = xQueueCreateSetStatic(2, storage, &block);
#else
  queue = xQueueCreateSet(2);
#endif
  xSemaphoreTake(semaphore, 0);
  xQueueAddToSet(semaphore, queue);
  xSemaphoreGive(semaphore);
  in_handler(use_set);
  xSemaphoreTake(semaphore, 0);
  EQUAL(xQueueRemoveFromSet(semaphore, queue), pdPASS);

  semaphore = xSemaphoreCreateMutexStatic(&other_block);
  xSemaphoreTake(semaphore, 0);
  in_handler(ask_for_holder);
  xSemaphoreGive(semaphore);
  ORDER("sh");
}

static void use_group(void) {
  note_number(xEventGroupGetBitsFromISR(group));
  xEventGroupClearBitsFromISR(group, 2);
}

static void event_groups(void) {
  static StaticEventGroup_t block;
  group = xEventGroupCreateStatic(&block);
  xEventGroupSetBits(group, 7);
  EQUAL(xEventGroupClearBits(group, 1), 7);
  in_handler(use_group);
  next_tick();
  ORDER("6");
  EQUAL(xEventGroupGetBits(group), 4);
  vEventGroupSetNumber(group, 5);
  EQUAL(uxEventGroupGetNumber(group), 5);
#if SINCE(10, 6)
  StaticEventGroup_t *found;
  TRUE(xEventGroupGetStaticBuffer(group, &found) && found == &block);
#endif
}

static void note_id(TimerHandle_t expired) {
  note((char)(uintptr_t)pvTimerGetTimerID(expired));
}

static void start_timer(void) {
  xTimerStartFromISR(timer, NULL);
}

static void timers(void) {
  static StaticTimer_t block;
  timer = xTimerCreateStatic("timer", 30, pdFALSE, NULL, note_id, &block);
  vTimerSetTimerID(timer, (void *)'t');
  TickType_t start = next_tick();
  in_handler(start_timer);
  next_tick();
  EQUAL((TickType_t)(xTimerGetExpiryTime(timer) - start), 30);
  vTaskDelay(40);
  ORDER("t");
  EQUAL(xTimerGetPeriod(timer), 30);
  EQUAL(strcmp(pcTimerGetName(timer), "timer"), 0);
  vTimerSetTimerNumber(timer, 5);
  EQUAL(uxTimerGetTimerNumber(timer), 5);
#if SINCE(10, 6)
  vTimerSetReloadMode(timer, pdTRUE);
  TRUE(xTimerGetReloadMode(timer) && uxTimerGetReloadMode(timer));
  StaticTimer_t *found;
  TRUE(xTimerGetStaticBuffer(timer, &found) && found == &block);
#endif
}

static void use_stream(void) {
  char letter = '-';
  xStreamBufferReceiveFromISR(stream, &letter, 1, NULL);
  note(letter);
  note_number(xStreamBufferSendCompletedFromISR(stream, NULL));
  note_number(xStreamBufferReceiveCompletedFromISR(stream, NULL));
#if SINCE(11, 1)
  xStreamBufferResetFromISR(stream);
#endif
}

static void buffers(void) {
  static StaticStreamBuffer_t block;
  static uint8_t storage[16];
  stream = xStreamBufferCreateStatic(sizeof storage - 1, 1, storage, &block);
  TRUE(xStreamBufferSetTriggerLevel(stream, 2));
  xStreamBufferSend(stream, "ab", 2, 0);
  EQUAL(xStreamBufferBytesAvailable(stream), 2);
  TRUE(!xStreamBufferIsEmpty(stream) && !xStreamBufferIsFull(stream));
#if SINCE(10, 1)
  EQUAL(xStreamBufferNextMessageLengthBytes(stream), 0);
  EQUAL(ucStreamBufferGetStreamBufferType(stream), 0);
#endif
  in_handler(use_stream);
  ORDER("a00");
  TRUE(xStreamBufferReset(stream) && xStreamBufferIsEmpty(stream));
  vStreamBufferSetStreamBufferNumber(stream, 5);
  EQUAL(uxStreamBufferGetStreamBufferNumber(stream), 5);
#if SINCE(10, 6)
  uint8_t *found_storage;
  StaticStreamBuffer_t *found;
  TRUE(xStreamBufferGetStaticBuffers(stream, &found_storage, &found) && found == &block);
#endif
#if SINCE(11, 1)
  vStreamBufferSetStreamBufferNotificationIndex(stream, 1);
  EQUAL(uxStreamBufferGetStreamBufferNotificationIndex(stream), 1);
#endif
}

void check_objects(void) {
  queues();
  event_groups();
  timers();
  buffers();
}
