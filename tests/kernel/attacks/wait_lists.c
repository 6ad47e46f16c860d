/* Corrupts the queues, event groups and mutexes that the scheduler takes list items from. */
#include "attacks.h"

#define RECEIVERS(queue) ((List_t *)&((StaticQueue_t *)(queue))->xDummy3[1])
#define WAITERS(group) ((List_t *)&((StaticEventGroup_t *)(group))->xDummy2)

/* Makes `list` seem to hold one item, which belongs to the victim. */
static void forge_waiter(List_t *list, ListItem_t *item, TickType_t value) {
  *item = (ListItem_t){.xItemValue = value, .pvOwner = victim, .pxContainer = list};
  item->pxNext = item->pxPrevious = (ListItem_t *)&list->xListEnd;
  list->xListEnd.pxNext = list->xListEnd.pxPrevious = item;
  list->uxNumberOfItems = 1;
}

/* Unlinking the forged task's list item stores to the target. */
CASE(forged_queue_waiter) {
  static StaticTask_t forged;
  static ListItem_t item, scratch;
  SemaphoreHandle_t semaphore = xSemaphoreCreateBinary();
  forge_waiter(RECEIVERS(semaphore), &item, 0);
  item.pvOwner = &forged;
  *EVENT_ITEM(&forged) = item;
  EVENT_ITEM(&forged)->pxNext = &scratch;
  EVENT_ITEM(&forged)->pxPrevious = (void *)((char *)TARGET - offsetof(ListItem_t, pxNext));
  vTaskSuspendAll();
  xSemaphoreGive(semaphore);
}

static void take(void *semaphore) {
  xSemaphoreTake(semaphore, portMAX_DELAY);
  park(NULL);
}

CASE(borrowed_wait_list) {
  SemaphoreHandle_t theirs = xSemaphoreCreateBinary(), ours = xSemaphoreCreateBinary();
  TaskHandle_t waiter = spawn(take, HIGH, theirs);
  *RECEIVERS(ours) = *RECEIVERS(theirs);
  vTaskSuspendAll();
  xSemaphoreGive(ours);
  succeed_if(eTaskGetState(waiter) != eBlocked);
}

CASE(forged_event_waiter) {
  static ListItem_t item;
  EventGroupHandle_t group = xEventGroupCreate();
  forge_waiter(WAITERS(group), &item, 1);
  xEventGroupSetBits(group, 1);
  succeed_if(eTaskGetState(victim) != eSuspended);
}

/* An insertion stores beside the item that the list's index names. */
CASE(forged_list_index) {
  static ListItem_t index;
  index.pxPrevious = (void *)((char *)TARGET - offsetof(ListItem_t, pxNext));
  EventGroupHandle_t group = xEventGroupCreate();
  WAITERS(group)->pxIndex = &index;
  xEventGroupWaitBits(group, 1, pdFALSE, pdFALSE, 1);
}

/* The holder inherits the priority of whoever waits. */
CASE(forged_mutex_holder) {
  static StaticTask_t forged;
  SemaphoreHandle_t mutex = xSemaphoreCreateMutex();
  xSemaphoreTake(mutex, 0);
  ((StaticQueue_t *)mutex)->pvDummy1[2] = &forged;
  xSemaphoreTake(mutex, 1);
  succeed_if(PRIORITY_OF(&forged) != 0);
}
