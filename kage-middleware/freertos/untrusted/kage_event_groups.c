/* The project's event_groups.c, on protected wait lists. */
#include "kage_wait_list.h"

/* xEventGroupSetBits takes the end marker before it suspends the scheduler, and the list may have
 * another twin by the time that it walks. So here every walk ends at NULL. */
static portFORCE_INLINE ListItem_t *successor(const ListItem_t *item, const List_t *waiters) {
  return item->pxNext != listGET_END_MARKER(waiters) ? item->pxNext : NULL;
}

static portFORCE_INLINE ListItem_t *first_waiter(const List_t *list) {
  const List_t *waiters = kage_waiters(list);
  return successor(listGET_END_MARKER(waiters), waiters);
}

/* vEventGroupDelete asks for the length and then reads the list's first item with no macro. */
static portFORCE_INLINE UBaseType_t count_and_show_head(const List_t *list) {
  ((List_t *)list)->xListEnd.pxNext = first_waiter(list);
  return kage_waiter_count(list);
}

#undef listCURRENT_LIST_LENGTH
#undef listGET_END_MARKER
#undef listGET_HEAD_ENTRY
#undef listGET_NEXT
#define listCURRENT_LIST_LENGTH(list) count_and_show_head(list)
#define listGET_END_MARKER(list) NULL
#define listGET_HEAD_ENTRY(list) first_waiter(list)
#define listGET_NEXT(item) successor(item, listLIST_ITEM_CONTAINER(item))

#include <../portable/../event_groups.c>
