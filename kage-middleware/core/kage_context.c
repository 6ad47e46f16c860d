/* The stack arena and the table of contexts. The table is the arena's only bookkeeping, so a freed
 * stack merges with its free neighbours by itself. */
#include "kage_context.h"

#include "kage_internal.h"

#define XPSR_THUMB (1u << 24)
#define RETURN_TO_TASK 0xfffffffdu
/* A task starts this far below its stack's end, so that its first return slot is its own. The
 * stock kernel leaves as much of a stack unused. */
#define HEADROOM 8

void kage_returned(void);
__attribute__((noreturn)) void kage_launch(kage_context *context);

kage_context kage_contexts[KAGE_MAX_TASKS];

static kage_context *live(uint32_t index) {
  if (index >= KAGE_MAX_TASKS || kage_contexts[index].limit == 0)
    kage_refuse(KAGE_BAD_HANDLE, index);
  return &kage_contexts[index];
}

/* The lowest address at which `bytes` overlap no stack. */
static uint32_t first_gap(uint32_t bytes) {
  uint32_t start = (uint32_t)__kage_main_stack_end;
  const kage_context *other = kage_contexts;
  while (other < kage_contexts + KAGE_MAX_TASKS) {
    if (other->limit != 0 && start < other->end &&
        other->limit - KAGE_STACK_RESERVE < start + bytes) {
      start = other->end;
      other = kage_contexts;
    } else {
      other++;
    }
  }
  return start;
}

/* Until it is prepared, a context holds a task that has returned. */
static kage_state *new_state(const kage_context *context) {
  kage_state *state = (kage_state *)(context->limit - KAGE_STACK_RESERVE + KAGE_SHADOW_OFFSET);
  /* RAM with parity or ECC must be written before it is read. */
  for (volatile uint32_t *word = &state->frame.r0; word < &state->exc_return; word++)
    *word = 0;
  state->sp = context->end - HEADROOM - sizeof(kage_frame);
  state->exc_return = RETURN_TO_TASK;
  state->frame.xpsr = XPSR_THUMB;
  state->frame.lr = (uint32_t)kage_returned;
  state->frame.pc = (uint32_t)kage_returned & ~1u;
  return state;
}

uint32_t kage_context_new(uint32_t bytes) {
  if (bytes > (uint32_t)(__kage_arena_end - __kage_main_stack_end))
    return KAGE_NO_CONTEXT;
  uint32_t usable = (bytes + !bytes + KAGE_GUARD_BYTES - 1) & -KAGE_GUARD_BYTES;
  uint32_t limit = first_gap(KAGE_STACK_RESERVE + usable) + KAGE_STACK_RESERVE;
  if (limit + usable > (uint32_t)__kage_arena_end)
    return KAGE_NO_CONTEXT;

  for (uint32_t index = 0; index < KAGE_MAX_TASKS; index++) {
    kage_context *context = &kage_contexts[index];
    if (context->limit != 0)
      continue;
    context->limit = limit;
    context->end = limit + usable;
    context->saved = new_state(context);
    context->name = "";
    return index;
  }
  return KAGE_NO_CONTEXT;
}

void kage_context_prepare(uint32_t index, void (*entry)(void *), void *argument, const char *name) {
  kage_context *context = live(index);
  kage_check_function((kage_function)entry);
  context->saved->frame.pc = (uint32_t)entry & ~1u;
  context->saved->frame.r0 = (uint32_t)argument;
  context->name = name;
}

void kage_context_free(uint32_t index) {
  kage_context *context = live(index);
  if (context == kage_cpu.context)
    kage_refuse(KAGE_BAD_HANDLE, index);
  context->limit = 0;
}

void kage_start(uint32_t index) {
  if (kage_cpu.context != NULL || kage_exception_number() != 0)
    kage_refuse(KAGE_WRONG_CONTEXT, index);
  kage_launch(live(index));
}
