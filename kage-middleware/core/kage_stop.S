/* The start of every report, which may not count on a usable stack. */
#include "kage_assembly.h"

/* With this much of the main stack free, a report leaves the frames above for the debugger. */
#define HOOK_BYTES 1024

        .section .kage.text.stop, "ax", %progbits

/* Debuggers look for a caller just before its return address, so a task's backtrace ends here. */
function kage_task_start
        cfi_outermost
        nop
end kage_task_start

/* Where a task's entry, or Reset_Handler, returns to. */
function kage_returned
        cfi_outermost
        movs    r0, #KAGE_TASK_RETURNED
        movs    r1, #0
        movs    r2, #0
        movs    r3, #0
        b       kage_stop
end kage_returned

/* In: r1 = the PC, r2 = the SP that went too far. */
function kage_stop_overflow
        movs    r0, #KAGE_STACK_OVERFLOW
        movs    r3, #0
        b       kage_stop
end kage_stop_overflow

/* As kage_stop, for the call that returns to lr. */
function kage_stop_caller
        sub     r1, lr, #3
        b       kage_stop
end kage_stop_caller

/* In: r0-r3 = kind, PC, address and detail. */
function kage_stop
        cpsid   i
        mov     ip, sp
        .cfi_def_cfa 12, 0
        .cfi_undefined 4, 5
        movs    r4, #0
        msr     control, r4
        isb
        mov     r4, sp
        main_to_data r4, r5
        ldr     r5, =__kage_main_stack_start + HOOK_BYTES
        cmp     r4, r5
        it      lo
        ldrlo   r4, =__kage_main_stack_end
        bic     r4, r4, #7
        to_shadow r4
        mov     sp, r4
        push    {r6-r12, lr}                    /* only for debuggers */
        cfi_kept 0, 6, 7, 8, 9, 10, 11, 13, 14
        cfi_calls_shadow_side
        bl      kage_report
end kage_stop
