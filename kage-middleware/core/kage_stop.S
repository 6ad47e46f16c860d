/* The entries that may not count on a usable stack: faults, and the start of every report. */
#include "kage_assembly.h"

/* With this much of the main stack free, a report leaves the frames above for the debugger. */
#define HOOK_BYTES 1024

/* NMI, faults and unexpected exceptions. Faults have priority 0 or above, so no interrupt runs
 * before an emulated store returns; the others never return. */
        .section .kage.text.trampoline.fault, "ax", %progbits
function kage_fault
        mov     r2, sp
        main_to_data r2, r3
        ldr     r3, =__kage_main_stack_start
        cmp     r2, r3
        itt     lo
        movlo   r1, #0
        blo.w   kage_stop_overflow
        mov     r3, sp
        tst     lr, #KAGE_RETURN_TO_PSP
        ite     ne
        mrsne   r0, psp
        moveq   r0, sp
        to_shadow r2
        mov     sp, r2
        push    {r3-r11, lr}
        add     r1, sp, #4
        mov     r2, lr
        bl      kage_handle_fault
        pop     {r3-r11, lr}
        mov     sp, r3
        bx      lr
end kage_fault

        .section .kage.text.stop, "ax", %progbits

/* Where a task's entry, or Reset_Handler, returns to. */
function kage_returned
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
        b       kage_report
end kage_stop
