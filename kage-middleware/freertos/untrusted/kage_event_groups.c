/* The project's event_groups.c, on protected wait lists. */
#include "kage_wait_list.h"

/* vEventGroupDelete asks for the length and then reads the list's first item with no macro. */
static __attribute__((unused)) UBaseType_t count_and_show_head(const List_t *list) {
  ((List_t *)list)->xListEnd.pxNext = listGET_HEAD_ENTRY(list);
  return kage_waiter_count(list);
}
#undef listCURRENT_LIST_LENGTH
#define listCURRENT_LIST_LENGTH(list) count_and_show_head(list)

#include <../portable/../event_groups.c>
