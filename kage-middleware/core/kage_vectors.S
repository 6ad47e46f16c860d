/* The vector table that the processor uses, and the reset entry. The project's own table is only
 * data here: the core indexes it, once the interrupted state is safe. */
#include "kage_assembly.h"

#define KAGE_MATCH(irq) .if (irq) == .Lirq; .set .Ltrusted, 1; .endif;
#define KAGE_COUNT(address) + 1

        .section .kage.vectors, "a", %progbits
        .balign 4
        .global __kage_vectors, __kage_vectors_end
__kage_vectors:
        .word   __kage_main_stack_end
        .word   kage_reset
        .rept   12              /* NMI to DebugMonitor, and the reserved entries among them */
        .word   kage_fault
        .endr
        .word   kage_switch

        .set    .Lirq, -1       /* SysTick */
        .rept   1 + KAGE_IRQ_LINES
        .set    .Ltrusted, 0
        KAGE_TRUSTED_HANDLERS(KAGE_MATCH)
  .if .Ltrusted
        .word   kage_dispatch_trusted
  .elseif .Lirq < KAGE_IRQ_COUNT
        .word   kage_dispatch
  .else
        .word   kage_fault
  .endif
        .set    .Lirq, .Lirq + 1
        .endr
__kage_vectors_end:

/* In: nothing, since a bootloader may have jumped here from either stack. */
        .section .kage.text.trampoline.reset, "ax", %progbits
function kage_reset
        cfi_outermost
        cpsid   i
        movs    r0, #0
        msr     control, r0
        isb
        msr     psp, r0                         /* which the dispatcher checks, in use or not */
        ldr     r4, =__kage_main_stack_end - 8
        mov     sp, r4
        to_shadow sp
#if 0 KAGE_BOOTLOADERS(KAGE_COUNT)
        bl      kage_take_destination
        cbz     r0, 1f
        ldm     r0, {r1, r2}
        mov     sp, r1
        cpsie   i
        bx      r2
1:
#endif
        bl      kage_boot
        to_data sp
        ldr     r0, =__kage_handlers
        ldr     r0, [r0, #4]
        cpsie   i
        blx     r0
        b       kage_returned
end kage_reset

/* With no input, ld would mark the script's fill writable, and `size` would count it as RAM. */
        .section .kage.fill, "a", %progbits
        .word 0xdefddefd
