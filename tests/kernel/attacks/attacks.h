/* Each attack ends the program if it takes effect. Most aim at one word of the kernel's state: the
 * priority of a suspended task. */
#ifndef ATTACKS_H
#define ATTACKS_H

#include "support.h"

extern TaskHandle_t victim;

#define BLOCK(task) ((StaticTask_t *)(task))
#define PRIORITY_OF(task) (*(volatile UBaseType_t *)&BLOCK(task)->uxDummy5)
#define STATE_ITEM(task) ((ListItem_t *)&BLOCK(task)->xDummy3[0])
#define EVENT_ITEM(task) ((ListItem_t *)&BLOCK(task)->xDummy3[1])
#define TARGET ((void *)&PRIORITY_OF(victim))

/* A handle whose `field` lies on the target. */
#define HANDLE_OVER_TARGET(field) ((TaskHandle_t)((char *)TARGET - offsetof(StaticTask_t, field)))

/* Ends the program if `condition` holds, before the damage can crash it. */
void succeed_if(bool condition);
void succeed_if_target_changed(void);

#endif
