/* The project's queue.c, on protected wait lists. */
#include "kage_wait_list.h"

#include "task.h"

/* queue.c calls this after xTaskRemoveFromEventList, which has noted the yield already. */
#define vTaskMissedYield() (void)0

#include <../portable/../queue.c>
