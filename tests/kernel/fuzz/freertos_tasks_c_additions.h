/* FreeRTOS includes this at the end of tasks.c. There the test sees the kernel's private types, and
 * counts as a kernel source, which may call every gate. */
#undef static

#include "kage_context.h"
#include "kage_freertos.h"

#include "calls.h"
#include "invariants.h"
