/* Makes queue.c and event_groups.c read a wait list's protected twin in place of the list. They
 * change wait lists only through the gates. */
#ifndef KAGE_WAIT_LIST_H
#define KAGE_WAIT_LIST_H

#include "kage_kernel.h"

/* A twin that has gone to another list was empty when it went. */
static portFORCE_INLINE const List_t *kage_waiters(const List_t *list) {
  const kage_twin *twin = (const kage_twin *)list->pxIndex;
  return twin->owner == list ? &twin->waiters : &kage_no_waiters.waiters;
}

static portFORCE_INLINE UBaseType_t kage_waiter_count(const List_t *list) {
  const kage_twin *twin = (const kage_twin *)list->pxIndex;
  UBaseType_t count = twin->waiters.uxNumberOfItems;
  return count != 0 && twin->owner == list ? count : 0;
}

#undef listLIST_IS_EMPTY
#undef listCURRENT_LIST_LENGTH
#undef listGET_ITEM_VALUE_OF_HEAD_ENTRY

#define vListInitialise(list) ((list)->pxIndex = (ListItem_t *)&kage_no_waiters)
#define listLIST_IS_EMPTY(list) (kage_waiter_count(list) == 0)
#define listCURRENT_LIST_LENGTH(list) kage_waiter_count(list)
#define listGET_ITEM_VALUE_OF_HEAD_ENTRY(list) (listGET_HEAD_ENTRY(kage_waiters(list))->xItemValue)

#endif
