/* Victims whose exact instructions matter. */
#include "test_assembly.h"

/* test.h describes it. */
function holds_registers
        push    {r3-r11, lr}
#ifdef __ARM_FP
        vpush   {s16-s31}
#endif
        mark_fp_registers
        mark_core_registers
        /* One store for each trigger, since only a constant address spares the mediator's call. */
        constant lr, STIR
        cmp     r0, lr
        bne     1f
        str     r1, [lr]
        b       2f
1:      constant lr, ICSR
        cmp     r0, r0
        str     r1, [lr]
2:      dsb
        isb
        bne     .Lchanged
  .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
        constant r0, MARK + \n
        cmp     r0, r\n
        bne     .Lchanged
  .endr
#ifdef __ARM_FP
  .irp n, 0, 1, 15, 16, 31
        constant r0, MARK + 16 + \n
        vmov    r1, s\n
        cmp     r0, r1
        bne     .Lchanged
  .endr
#endif
        movs    r0, #1
        b       3f
.Lchanged:
        movs    r0, #0
3:
#ifdef __ARM_FP
        vpop    {s16-s31}
#endif
        pop     {r3-r11, pc}
end holds_registers

function two_faced
        cbz     r0, 1f
        bx      lr
1:      b       hijacked
end two_faced

/* As GCC compiles a switch at -O0, but with no bound. */
function unbounded_switch
        adr     r1, 1f
        subs    r0, r0, r1
        lsrs    r0, r0, #2
        adr     r1, 1f
        ldr     pc, [r1, r0, lsl #2]
        .balign 4
1:      .word   2f + 1
2:      bx      lr
end unbounded_switch

function patchable
        nop.w
        nop.w
        bx      lr
end patchable
