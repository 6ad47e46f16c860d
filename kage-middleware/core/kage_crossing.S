/* The way into trusted code that all gates share, and the way out. */
#include "kage_assembly.h"

/* In: ip = the gate's body, r0-r3 = its arguments, lr = the caller, SP on the data side.
 * Out: what the body returns, with BASEPRI as it was. */
        .section .kage.text.trampoline.gate, "ax", %progbits
function kage_enter_any
        to_shadow sp
        cfi_on_shadow
        push    {r4-r6, lr}
        cfi_pushed 4, 5, 6, 14
        movs    r6, #0
        b       1f
end kage_enter_any

function kage_enter_task
        to_shadow sp
        cfi_on_shadow
        push    {r4-r6, lr}
        cfi_pushed 4, 5, 6, 14
        mrs     r6, ipsr
1:      ldr     r4, =kage_cpu
        ldr     r5, [r4, #KAGE_CPU_CALLER]
        orrs    r6, r5
        bne     .Lclosed
        /* Whatever interrupts from here to the store leaves the gates open again, or never returns. */
        ldr     r6, [r4, #KAGE_CPU_CEILING]
        mrs     r5, basepri
#if KAGE_CORTEX_M == 7
        /* Erratum 837070: on r0p1 a raised BASEPRI lets one more interrupt in, unless masked. */
        mrs     lr, primask
        cpsid   i
        msr     basepri_max, r6
        msr     primask, lr
        ldr     lr, [sp, #12]
#else
        msr     basepri_max, r6
#endif
        str     lr, [r4, #KAGE_CPU_CALLER]
        cfi_calls_shadow_side
        blx     ip
        movs    r6, #0
        str     r6, [r4, #KAGE_CPU_CALLER]
        msr     basepri, r5
        .cfi_remember_state
        pop     {r4-r6, lr}
        cfi_popped 4, 5, 6, 14
        to_data sp
        cfi_on_data
        bx      lr

.Lclosed:
        .cfi_restore_state
        pop     {r4-r6, lr}
        cfi_popped 4, 5, 6, 14
        to_data sp
        cfi_on_data
        movs    r0, #KAGE_WRONG_CONTEXT
        mrs     r2, ipsr
        mov     r3, ip
        b       kage_stop_caller
end kage_enter_task

/* In: r3 = an untrusted function, r0-r2 = its arguments, SP on the shadow side. Out: its r0. */
        .section .kage.text.trampoline.call, "ax", %progbits
function kage_call
        /* The caller's frames may lie in the reserve, whose data side is no place to run. */
        load_limit ip
        add     ip, #56 + 64 * KAGE_HAS_FPU
        to_shadow ip
        cmp     sp, ip
        blo     .Loverflow
        .cfi_remember_state
        push    {r4-r11, lr}
        cfi_pushed R4_TO_R11, 14
        mov     r7, sp                          /* only for debuggers */
        .cfi_def_cfa_register 7
        mrs     r4, basepri
        mrs     r5, primask
#if KAGE_HAS_FPU
        mrs     r6, control
        tst     r6, #KAGE_CONTROL_FPCA
        it      ne
        vpushne {s16-s31}
#endif
        push    {r4-r6}
        sub     sp, #8
        to_data sp
        cfi_calls_data_side
        blx     r3
        to_shadow sp
        add     sp, #8
        pop     {r4-r6}
#if KAGE_HAS_FPU
        tst     r6, #KAGE_CONTROL_FPCA
        it      ne
        vpopne  {s16-s31}
#endif
        msr     basepri, r4
        msr     primask, r5
        pop     {r4-r11, pc}

.Loverflow:
        .cfi_restore_state
        mov     r1, r3
        bic     r1, r1, #1
        mov     r2, sp
        to_data r2
        b       kage_stop_overflow
end kage_call
