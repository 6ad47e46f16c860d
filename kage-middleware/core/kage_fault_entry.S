/* The entry of NMI, faults and unexpected exceptions, which may not count on a usable stack. */
#include "kage_assembly.h"

/* Faults have priority 0 or above, so no interrupt runs before an emulated store returns; the
 * others never return. */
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
        cfi_held 3
        push    {r3, lr}
        cfi_kept 0, 13, 14
        sub     sp, #16 * 4
        cfi_kept 64, 13, 14
        stm     sp, {r0-r11}
        mov     r1, sp
        mov     r2, lr
        cfi_calls_shadow_side
        bl      kage_handle_fault
        add     sp, #16 * 4
        cfi_kept 0, 13, 14
        pop     {r3, lr}
        cfi_held 3
        mov     sp, r3
        bx      lr
end kage_fault
