/* The entries of interrupts.
 *
 * The processor stacks the interrupted state in untrusted memory, so no untrusted code may run
 * until that frame has a protected copy. Each entry masks in its first instruction, but a higher
 * priority can still arrive before it. That inner entry then finds an entry's address as its
 * stacked PC, pends itself again and returns with PRIMASK still set. The outer one saves its frame
 * and unmasks, and the inner one is taken anew. Longer chains unwind by the same rule. */
#include "kage_assembly.h"

/* The handler of the current exception, from the project's table. */
.macro  load_handler reg, scratch
        mrs     \scratch, ipsr
        ldr     \reg, =__kage_handlers
        ldr     \reg, [\reg, \scratch, lsl #2]
.endm

/* Sets `reg` to the shadow of MSP, which must have `bytes` of the main stack below it.
 *
 * Until its probe, a task's SP can lie beyond its guard and in the main stack. A frame there is not
 * safe, since the inner entry of a chain stacks over it. */
.macro  main_shadow reg, scratch, bytes
        mrs     \reg, psp
        ldr     \scratch, =__kage_main_stack_end - KAGE_OVERSHOOT
        subs    \scratch, \reg, \scratch
        cmp     \scratch, #KAGE_OVERSHOOT
        blo     .Loverflow
        mov     \reg, sp
        main_to_data \reg, \scratch
        ldr     \scratch, =__kage_main_stack_start + \bytes
        cmp     \reg, \scratch
        blo     .Loverflow
        to_shadow \reg
.endm

        .section .kage.text.trampoline.dispatch, "ax", %progbits
.Lentries:

function kage_dispatch_trusted
        cpsid   i
        b       .Ltrusted
end kage_dispatch_trusted

/* Runs an untrusted handler, and returns with every register, the frame and BASEPRI as they were.
 * PRIMASK was clear, or this exception would not have been taken.
 *
 * The shadow of the main stack holds, from high to low: the FP state, if the frame has any; r4-r11
 * and EXC_RETURN, below them BASEPRI, MSP and the frame's address; the frame; 8 unused bytes. */
function kage_dispatch
        cpsid   i
.Lentries_end:
        mov     r1, sp
        tst     lr, #KAGE_RETURN_TO_PSP
        beq     .Lnested
        /* Under a task the main stack is idle, with the room that kage_start found. */
        mrs     r0, psp
        to_shadow sp
        cfi_held 1
.Lsave:
#if KAGE_HAS_FPU
        tst     lr, #KAGE_RETURN_BASIC_FRAME
        beq     .Lsave_fp
#endif
.Lsave_core:
        mrs     r2, basepri
        push    {r0-r2, r4-r11, lr}
        cfi_kept 4, 13, 2, R4_TO_R11, 14
        ldm     r0, {r4-r11}
        push    {r4-r11}
        cfi_kept 36, 13, 2, R4_TO_R11, 14
        sub     sp, #8
        cfi_kept 44, 13, 2, R4_TO_R11, 14
        to_data sp
        cfi_kept (44 + KAGE_SHADOW_OFFSET), 13, 2, R4_TO_R11, 14
        load_handler r0, r1
        cpsie   i
        cfi_calls_data_side
        blx     r0
        /* FAULTMASK, because the exception return clears it in the same step. */
        cpsid   f
        to_shadow sp
        cfi_kept 44, 13, 2, R4_TO_R11, 14
        add     sp, #8
        cfi_kept 36, 13, 2, R4_TO_R11, 14
        pop     {r4-r11}
        cfi_kept 4, 13, 2, R4_TO_R11, 14
        ldr     r0, [sp]
        stm     r0, {r4-r11}
        pop     {r0-r2, r4-r11, lr}
        cfi_held 1
#if KAGE_HAS_FPU
        tst     lr, #KAGE_RETURN_BASIC_FRAME
        beq     .Lrestore_fp
#endif
.Lleave:
        msr     basepri, r2
        mov     sp, r1
        cpsie   i
        bx      lr

#if KAGE_HAS_FPU
/* The first FP instruction completes a lazy stacking now, under the mask. Left pending, a nested
 * handler would complete it later, into a frame that nobody has copied. */
.Lsave_fp:
        vpush   {s16-s31}
        add     r2, r0, #KAGE_FRAME_BYTES
        vldm    r2, {s0-s17}
        vpush   {s0-s17}
        b       .Lsave_core
.Lrestore_fp:
        adds    r0, #KAGE_FRAME_BYTES
        vpop    {s0-s17}
        vstm    r0, {s0-s17}
        vpop    {s16-s31}
        b       .Lleave
#endif

/* The limit comes first: a frame beyond the guard is within a bus master's reach. */
.Lnested:
        main_shadow r2, r3, KAGE_DISPATCH_BYTES
        ldr     r0, [sp, #KAGE_FRAME_PC]
        ldr     r3, =kage_switch
        subs    r3, #1
        cmp     r0, r3
        beq     .Ldefer
        ldr     r3, =.Lentries
        subs    r0, r0, r3
        cmp     r0, #.Lentries_end - .Lentries
        blo     .Ldefer
        mov     r0, sp
        mov     sp, r2
        b       .Lsave

.Ldefer:
        cfi_held 13
        mrs     r0, ipsr
        subs    r0, #16
        itee    pl
        ldrpl   r1, =KAGE_STIR
        ldrmi   r1, =KAGE_ICSR
        movmi   r0, #KAGE_ICSR_PENDSTSET
        str     r0, [r1]
        bx      lr

/* A trusted handler stays masked to its end. No untrusted code runs meanwhile, so it needs no
 * copies, and may go ahead even in a chain. */
.Ltrusted:
        main_shadow r2, r3, 0
        mov     r1, sp
        mov     sp, r2
        cfi_held 1
        push    {r1, lr}
        cfi_kept 0, 13, 14
        load_handler r0, r1
        cfi_calls_shadow_side
        blx     r0
        pop     {r1, lr}
        cfi_held 1
        mov     sp, r1
        cfi_held 13
        cpsid   f
        cpsie   i
        bx      lr

.Loverflow:
        movs    r1, #0
        b       kage_stop_overflow
end kage_dispatch
