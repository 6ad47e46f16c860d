/* The project's queue.c, on protected wait lists. */
#include "kage_wait_list.h"

/* After the redirection. */
#include <../portable/../queue.c>
