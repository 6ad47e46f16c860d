/* Stands for a bootloader, which starts the image at IMAGE. Entered by its second vector table, it
 * ends the run with status 43 if it finds the chip as a reset leaves it, but for stack and vectors. */
#include "firmware/test_assembly.h"

#define STACK 0x20001230

.macro  expect address, value
        ldr     r0, =\address
        ldr     r0, [r0]
        ldr     r2, =\value
        cmp     r0, r2
        bne     1f
.endm

        .text
        .word   STACK, _start

        .global _start
        .thumb_func
_start: ldr     r0, =IMAGE
        ldr     r1, =VTOR
        str     r0, [r1]
        ldm     r0, {r0, r1}
        mov     sp, r0
        bx      r1

        .org    0x400
updater:
        .word   STACK, update

        .thumb_func
update: adr     r1, failure
        expect  VTOR, updater
        expect  MPU_CONTROL, 0
        expect  NVIC_ISER, 0
        mrs     r0, primask
        add     r0, sp
        ldr     r2, =STACK
        cmp     r0, r2
        bne     1f
        adr     r1, success
1:      movs    r0, #0x20                       /* SYS_EXIT_EXTENDED */
        bkpt    0xab

        .balign 4
success:
        .word   0x20026, 43
failure:
        .word   0x20026, CHECK_FAILED
