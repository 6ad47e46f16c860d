/* What the core's assembly files share. */
/* clang-format off */
#include "kage_armv7m.h"
#include "kage_cfi.h"
#include "kage_layout.h"
#include "kage_violation.h"

        .syntax unified
        .thumb

/* How far below a stack's limit SP can get before an access trips the guard. */
#define KAGE_OVERSHOOT 1024

/* The most that the dispatcher pushes. */
#define KAGE_DISPATCH_BYTES (88 + 136 * KAGE_HAS_FPU)

.macro  function name
        .global \name
        .type   \name, %function
        .thumb_func
\name:
        .cfi_startproc
.endm

.macro  end name
        .cfi_endproc
        .size   \name, . - \name
.endm

/* These two leave the flags alone. */
.macro  to_shadow reg
  .if (KAGE_SHADOW_OFFSET) < 0
        sub.w   \reg, \reg, #-(KAGE_SHADOW_OFFSET)
  .else
        add.w   \reg, \reg, #(KAGE_SHADOW_OFFSET)
  .endif
.endm

.macro  to_data reg
  .if (KAGE_SHADOW_OFFSET) < 0
        add.w   \reg, \reg, #-(KAGE_SHADOW_OFFSET)
  .else
        sub.w   \reg, \reg, #(KAGE_SHADOW_OFFSET)
  .endif
.endm

/* Brings a value of MSP, from whichever side, to the data side. */
.macro  main_to_data reg, scratch
  .if (KAGE_SHADOW_OFFSET) < 0
        ldr     \scratch, =__kage_main_stack_start - KAGE_OVERSHOOT
        cmp     \reg, \scratch
        it      lo
        addlo   \reg, \reg, #-(KAGE_SHADOW_OFFSET)
  .else
        ldr     \scratch, =__kage_main_stack_end
        cmp     \reg, \scratch
        it      hi
        subhi   \reg, \reg, #(KAGE_SHADOW_OFFSET)
  .endif
.endm

/* Loads the limit of the stack in use. Clobbers the flags. */
.macro  load_limit reg
        mrs     \reg, control
        tst     \reg, #KAGE_CONTROL_SPSEL
        ittte   ne
        ldrne   \reg, =kage_cpu
        ldrne   \reg, [\reg, #KAGE_CPU_CONTEXT]
        ldrne   \reg, [\reg, #KAGE_CONTEXT_LIMIT]
        ldreq   \reg, =__kage_main_stack_start
.endm

/* Moves the guard below a limit, with the one write that selects the region too. */
.macro  move_guard limit, scratch
        sub     \limit, #KAGE_GUARD_BYTES - KAGE_RBAR_VALID - KAGE_GUARD_REGION
        ldr     \scratch, =KAGE_MPU_RBAR
        str     \limit, [\scratch]
        dsb
.endm
