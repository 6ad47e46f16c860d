/* The context switch, and the start of the first context. */
#include "kage_assembly.h"

/* PendSV. As the lowest priority it interrupts only thread mode, with BASEPRI at 0, so it can be the
 * outer entry of a chain (see kage_dispatch.S) but never the inner. */
        .section .kage.text.trampoline.switch, "ax", %progbits
        .balign 4
function kage_switch
        cfi_outermost
        cpsid   i
        tst     lr, #KAGE_RETURN_TO_PSP
        beq     .Lno_task
        ldr     r3, =kage_cpu
        ldm     r3, {r0, r1, r2}                /* caller, ceiling, context */
        cmp     r0, #0
        bne     .Lin_gate
        adr     r0, .Lscheduled
        str     r0, [r3, #KAGE_CPU_CALLER]
        msr     basepri, r1

        ldr     r2, [r2, #KAGE_CONTEXT_SAVED]
        adds    r2, #KAGE_STATE_SP
        mrs     r0, psp
        stm     r2, {r0, r4-r11, lr}
        ldm     r0!, {r4-r11}
        stmdb   r2, {r4-r11}
#if KAGE_HAS_FPU
        tst     lr, #KAGE_RETURN_BASIC_FRAME
        bne     1f
        adds    r2, #40
        vstm    r2!, {s16-s31}                  /* completes a lazy stacking too */
        vldm    r0, {s0-s16}
        vstm    r2, {s0-s16}
1:
#endif
        mov     r4, r3
        to_shadow sp
        cpsie   i
        bl      kage_schedule
.Lscheduled:
        cmp     r0, #KAGE_MAX_TASKS
        bhs     .Lbad_index
        ldr     r1, =kage_contexts
        add     r2, r1, r0, lsl #KAGE_CONTEXT_SHIFT
        cpsid   f
        str     r2, [r4, #KAGE_CPU_CONTEXT]
        movs    r3, #0
        str     r3, [r4, #KAGE_CPU_CALLER]
        ldm     r2, {r1, r2}                    /* limit, saved */
        cbz     r1, .Lbad_index
        ldm     r2!, {r4-r11, ip}               /* the frame, and where it belongs */
        to_data sp
        move_guard r1, r0
        msr     basepri, r3
        msr     psp, ip
        stm     ip!, {r4-r11}
        ldm     r2!, {r4-r11, lr}
#if KAGE_HAS_FPU
        tst     lr, #KAGE_RETURN_BASIC_FRAME
        it      ne
        bxne    lr
        add     r1, r2, #64
        vldm    r1, {s0-s16}
        vstm    ip, {s0-s16}
        vldm    r2, {s16-s31}
#endif
        bx      lr

.Lbad_index:
        mov     r1, r0
        movs    r0, #KAGE_BAD_HANDLE
        cpsid   i
        cpsie   f
        bl      kage_refuse

/* Something that a gate called has lowered the mask. */
.Lin_gate:
        movs    r0, #KAGE_WRONG_CONTEXT
        movs    r1, #0
        bl      kage_refuse

.Lno_task:
        cpsid   f
        cpsie   i
        bx      lr
end kage_switch

/* In: r0 = a new context; thread mode, on the shadow of the main stack. Does not return. */
        .section .kage.text.trampoline.launch, "ax", %progbits
function kage_launch
        cfi_outermost
        cpsid   i
        mov     r2, sp
        to_data r2
        bic     r2, r2, #7
        ldr     r1, =__kage_main_stack_start + KAGE_DISPATCH_BYTES
        cmp     r2, r1
        itt     lo
        movlo   r1, #0
        blo.w   kage_stop_overflow
        mov     sp, r2

        ldr     r3, =kage_cpu
        str     r0, [r3, #KAGE_CPU_CONTEXT]
        movs    r1, #0
        str     r1, [r3, #KAGE_CPU_CALLER]
        msr     basepri, r1
        ldrd    r1, r0, [r0]                    /* limit, saved */
        move_guard r1, r2
        ldr     r1, [r0, #KAGE_STATE_SP]
        adds    r1, #KAGE_FRAME_BYTES
        msr     psp, r1
        movs    r1, #KAGE_CONTROL_SPSEL
        msr     control, r1
        isb
        ldr     r1, [r0, #KAGE_FRAME_PC]
        ldr     r0, [r0]
        adds    r1, #1
        cpsie   i
        blx     r1
        b       kage_returned
end kage_launch
