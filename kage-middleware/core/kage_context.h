/* Stacks and saved contexts, for a trusted scheduler. The core owns both; the scheduler names them
 * by an index below KAGE_MAX_TASKS, and a bad index is a violation. Call these from a gate. */
#ifndef KAGE_CONTEXT_H
#define KAGE_CONTEXT_H

#include "kage_gate.h"

#define KAGE_NO_CONTEXT UINT32_MAX

extern kage_context kage_contexts[KAGE_MAX_TASKS];

/* Takes a slot and a stack of at least `bytes` usable bytes from the arena, or returns
 * KAGE_NO_CONTEXT. The stack is kage_contexts[index].limit up to .end, in untrusted memory. */
uint32_t kage_context_new(uint32_t bytes);

/* Makes the context start at entry(argument). `entry` is an untrusted function, whose label is
 * checked here. `name` stays in protected memory for the context's life. */
void kage_context_prepare(uint32_t index, void (*entry)(void *), void *argument, const char *name);

/* Gives back the slot and the stack of a context that is not running. */
void kage_context_free(uint32_t index);

/* Leaves main for a newly prepared context, with the gates open and nothing masked. */
__attribute__((noreturn)) void kage_start(uint32_t index);

/* The scheduler defines this, to name the context that runs next. PendSV calls it as a gate would,
 * once the running context is saved. The core keeps PendSV at the lowest priority. */
uint32_t kage_schedule(void);

#endif
