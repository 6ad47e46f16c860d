/* The trusted scheduler: the project's tasks.c and list.c, unedited, behind gates. The gates are
 * in this translation unit because the control block's type is private to tasks.c.
 *
 * A gate is atomic. It checks what the kernel takes for granted and calls the stock function, so
 * check and use can't be separated, and the kernel's own critical sections are empty. A yield only
 * pends the switch, which happens as the gate returns. */

#define KAGE_BEFORE_DEFAULTS "../trusted/kage_pasted_macros.h"
#include "kage_rename.h"

/* The trusted copies link as kage_stock_<name>, which leaves the usual names to the gates and the
 * untrusted copies. One missing from the list keeps its name, so a call to it fails the link. */
#define KAGE_STOCK(name) KAGE_RENAME(name, kage_stock_##name)
#include "kage_stock_names.h"

#include "kage_kernel.h"

#include <stdlib.h>
#include <string.h>

#include "kage_context.h"
#include "kage_secure_api.h"
#include "task.h"
#include "timers.h"

#if KAGE_NEWLIB_REENTRANT
#include <reent.h>
#endif

_Static_assert(configMAX_SYSCALL_INTERRUPT_PRIORITY != 0, "a BASEPRI of 0 masks nothing");

static void release(kage_task *task);

#include "kage_stock_exits.h"
#include "kage_stock_size.h"

/* Without `static`, the kernel's variables override those of the untrusted copy of tasks.c. */
#define static
#include <../portable/../list.c>
#include <../portable/../tasks.c>
#undef static
#undef volatile
#undef vTaskSwitchContext

#if !configKAGE_TRUST_TRACE_MACROS
#undef traceMOVED_TASK_TO_READY_STATE
#undef tracePOST_MOVED_TASK_TO_READY_STATE
#define traceMOVED_TASK_TO_READY_STATE(task)
#define tracePOST_MOVED_TASK_TO_READY_STATE(task)
#endif

static SHARED void make_ready(void *task) {
  prvAddTaskToReadyList((TCB_t *)task);
}

#include "kage_checks.inc"
#include "kage_region_gates.inc"
#include "kage_lifecycle_gates.inc"
#include "kage_time_gates.inc"
#include "kage_task_gates.inc"
#include "kage_notification_gates.inc"
#include "kage_wait_gates.inc"
#include "kage_mutex_gates.inc"
