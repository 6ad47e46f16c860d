/* Stands for a bootloader. It ends the run with status 43 if it finds the chip as a reset leaves
 * it, but for its own stack and vectors. */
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
vectors:
        .word   STACK, _start

        .global _start
        .thumb_func
_start: adr     r1, failure
        expect  VTOR, vectors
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
