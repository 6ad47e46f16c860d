/* The five routines that hardened code calls; docs/hardened-code.md specifies them. They stay open
 * while the other gates are closed, since they touch none of the kernel's data. */
#include "kage_assembly.h"

/* This turns the assembler's line table off, so that stepping through a line passes over these. */
        .file   1 __FILE__

/* In: lr = an unprivileged store. Returns to it or past it. Clobbers only lr. */
        .section .kage.gate.__kage_mediate, "ax", %progbits
function __kage_mediate
        cfi_resumes_past 4
        to_shadow sp
        cfi_on_shadow
        push    {r0-r12, lr}
        cfi_pushed 0, 1, 2, 3, R4_TO_R11, 12, 14
        mrs     r4, apsr
        mrs     r5, primask
        /* A policy checks and writes in one step. */
        cpsid   i
        mov     r6, sp
        .cfi_def_cfa_register 6
        bic     r0, r6, #7
        mov     sp, r0
        mov     r0, r6
        sub     r1, lr, #1
        mov     r7, lr
        .loc    1 __LINE__
        cfi_calls_shadow_side
        bl      kage_mediate
        mov     sp, r6
        .cfi_def_cfa_register 13
        add     lr, r7, r0, lsl #2
        msr     primask, r5
        msr     apsr_nzcvq, r4
        pop     {r0-r12}
        cfi_popped 0, 1, 2, 3, R4_TO_R11, 12
        add     sp, #4
        cfi_popped 14
        to_data sp
        cfi_on_data
        bx      lr
end __kage_mediate

/* In: ip = an SP to be. Clobbers only lr. */
        .section .kage.gate.__kage_stack_check, "ax", %progbits
function __kage_stack_check
        to_shadow sp
        cfi_on_shadow
        push    {r0, r1}
        cfi_pushed 0, 1
        mrs     r0, apsr
        load_limit r1
        cmp     ip, r1
        blo     1f
        msr     apsr_nzcvq, r0
        .cfi_remember_state
        pop     {r0, r1}
        cfi_popped 0, 1
        to_data sp
        cfi_on_data
        bx      lr
        .cfi_restore_state
1:      movs    r0, #KAGE_STACK_OVERFLOW
        mov     r2, ip
        movs    r3, #0
        add     sp, #8
        cfi_popped 0, 1
        to_data sp
        cfi_on_data
        b       kage_stop_caller
end __kage_stack_check

/* In: ip = the new SP, with two words pushed below the old one. Clobbers ip and lr.
 * The copying happens with SP at the lower of the two places, where interrupts spare both. */
        .section .kage.gate.__kage_stack_move, "ax", %progbits
function __kage_stack_move
        to_shadow sp
        cfi_on_shadow
        push    {r0-r3}
        cfi_pushed 0, 1, 2, 3
        mrs     r3, apsr
        mov     r2, ip
        movs    r0, #KAGE_BAD_STACK_MOVE
        ldr     r1, [sp, #16 + 12]              /* the anchor */
        subs    r1, #8
        cmp     r2, r1
        bhi     .Lrefuse
        lsls    r1, r2, #30
        bne     .Lrefuse
        movs    r0, #KAGE_STACK_OVERFLOW
        load_limit r1
        adds    r1, #8
        cmp     r2, r1
        blo     .Lrefuse

        add     r0, sp, #16                     /* r0 = the shadow of the two words */
        sub     r1, r2, #8
        to_shadow r1                            /* r1 = the shadow of their new place */
        subs    ip, r1, r0
        bmi     .Lgrow
        msr     apsr_nzcvq, r3
.Lcopy: ldr     r2, [r0, #12]
        str     r2, [r1, #12]
        to_data r0
        to_data r1
        ldrd    r2, r3, [r0]
        strd    r2, r3, [r1]
        .cfi_remember_state
        pop     {r0-r3}
        cfi_popped 0, 1, 2, 3
        add     sp, ip
        to_data sp
        cfi_on_data
        bx      lr
        .cfi_restore_state

.Lgrow: msr     apsr_nzcvq, r3
        pop     {r0-r3}
        cfi_popped 0, 1, 2, 3
        add     sp, ip
        push    {r0-r3}
        cfi_pushed 0, 1, 2, 3
        add     r1, sp, #16
        sub.w   r0, r1, ip
        mov.w   ip, #0
        b       .Lcopy

.Lrefuse:
        movs    r3, #0
        add     sp, #16
        cfi_popped 0, 1, 2, 3
        to_data sp
        cfi_on_data
        b       kage_stop_caller
end __kage_stack_move

/* In: lr = the `blx` or `bx` whose target has no label. SP may be beyond the guard, so the
 * registers go to the far end of the main stack's reserve, to be indexed. */
        .section .kage.gate.__kage_bad_call, "ax", %progbits
function __kage_bad_call
        cpsid   i
        ldr     ip, =__kage_main_stack_start - KAGE_STACK_RESERVE
        to_shadow ip
        stm     ip, {r0-r11}
        ldrh    r0, [lr, #-1]
        ubfx    r0, r0, #3, #4
        cmp     r0, #12
        ite     lo
        ldrlo   r2, [ip, r0, lsl #2]
        movhs   r2, #0
        movs    r0, #KAGE_BAD_CALL
        movs    r3, #0
        b       kage_stop_caller
end __kage_bad_call

        .section .kage.gate.__kage_bad_jump, "ax", %progbits
function __kage_bad_jump
        movs    r0, #KAGE_BAD_JUMP
        movs    r2, #0
        movs    r3, #0
        b       kage_stop_caller
end __kage_bad_jump
