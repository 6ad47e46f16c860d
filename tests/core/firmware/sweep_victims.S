/* The victims of the sweep. Each fills its registers, then goes round. At the label <name>_round
 * the debugger expects every register to be as it was the time before. */
#include "test_assembly.h"

/* In: r0 = whether to have an FP context. */
.macro  victim name
function \name
        push    {r4, lr}
        cbz     r0, 1f
        mark_fp_registers
1:      mark_core_registers
\name\()_round:
        nop
.endm

.macro  again name
        nop
        b       \name\()_round
end \name
.endm

.macro  poke address, value
        constant r0, \address
        constant r1, \value
        str     r1, [r0]
        dsb
        isb
.endm

victim sweep_interrupt
        poke    STIR, LOW_IRQ
again sweep_interrupt

victim sweep_nesting
        poke    STIR, NESTING_IRQ
again sweep_nesting

victim sweep_tail_chain
        poke    NVIC_ISPR, (1 << LOW_IRQ | 1 << MIDDLE_IRQ)
again sweep_tail_chain

victim sweep_switch
        poke    ICSR, PENDSVSET
again sweep_switch

/* Gates keep r4 to r11 in protected memory. */
victim sweep_gates
        bl      vTaskSuspendAll
        bl      xTaskResumeAll
        mov     r4, r0
        constant r0, 0xe000ed14                 /* CCR, which a policy judges */
        ldr     r1, [r0]
        str     r1, [r0]
        movs    r2, #0
        movs    r3, #0
        mov     ip, r3
again sweep_gates

/* Untrusted functions save them on the stack, where they are anybody's. */
victim sweep_routines
        movs    r0, #4
        bl      hardened_functions
        movs    r0, #0
        movs    r1, #0
        mark_core_registers
again sweep_routines

/* For test_overshoot.py. The register is left where a fault's decoder could take it for SP. */
victim sweep_probe
        constant r8, NVIC_ISER - 100
        poke    STIR, LOW_IRQ
sweep_probe_store:
        strt    r1, [sp, #100]
again sweep_probe

/* For test_overshoot.py. The mediator's frame is the deepest from which a task is switched out. */
victim sweep_mediation
        constant r0, 0xe000ed14                 /* CCR */
        ldr     r1, [r0]
        str     r1, [r0]
again sweep_mediation

function yield_for_ever
        poke    ICSR, PENDSVSET
        b       yield_for_ever
end yield_for_ever

/* Gives r0's value to every register, whatever the calling convention says. */
function clobber_registers
  .irp n, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
        mov     r\n, r0
  .endr
#ifdef __ARM_FP
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        vmov    d\n, r0, r0
  .endr
        mvn     r1, #0
        vmsr    fpscr, r1
#endif
        bx      lr
end clobber_registers
