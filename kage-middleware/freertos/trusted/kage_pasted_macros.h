/* Refuses the project's macros that tasks.c and list.c would paste into trusted functions. */

#define KAGE_PASTED(what)                                                                          \
  what " would run inside Kage's trusted kernel. Remove it from this configuration, or define "    \
       "configKAGE_TRUST_TRACE_MACROS as 1 and trust the sources that it calls."

#if defined(traceTASK_CREATE) || defined(traceTASK_DELETE) || defined(traceTASK_PRIORITY_SET) ||   \
    defined(traceTASK_PRIORITY_INHERIT) || defined(traceTASK_PRIORITY_DISINHERIT) ||               \
    defined(traceTASK_SUSPEND) || defined(traceTASK_RESUME) ||                                     \
    defined(traceTASK_RESUME_FROM_ISR) || defined(traceTASK_NOTIFY_TAKE) ||                        \
    defined(traceTASK_NOTIFY_TAKE_BLOCK) || defined(traceTASK_NOTIFY_WAIT) ||                      \
    defined(traceTASK_NOTIFY_WAIT_BLOCK) || defined(traceMOVED_TASK_TO_READY_STATE) ||             \
    defined(tracePOST_MOVED_TASK_TO_READY_STATE) || defined(traceMOVED_TASK_TO_DELAYED_LIST) ||    \
    defined(traceINCREASE_TICK_COUNT) || defined(traceMOVED_TASK_TO_OVERFLOW_DELAYED_LIST) ||      \
    defined(mtCOVERAGE_TEST_MARKER) || defined(mtCOVERAGE_TEST_DELAY) ||                           \
    defined(portSOFTWARE_BARRIER) || defined(portASSERT_IF_IN_ISR) || defined(portSETUP_TCB) ||    \
    defined(portPRE_TASK_DELETE_HOOK) || defined(portTASK_SWITCH_HOOK)
_Static_assert(0, KAGE_PASTED("A trace macro"));
#endif

/* Since 11.0 each function has two more. Text that expansion leaves alone names no macro. */
#define KAGE_UNUSED(call)                                                                          \
  _Static_assert(__builtin_strcmp(KAGE_EXPANDED(call), #call) == 0, KAGE_PASTED(#call));
#define KAGE_STOCK(name) KAGE_UNUSED(traceENTER_##name()) KAGE_UNUSED(traceRETURN_##name())
#include "kage_stock_names.h"
