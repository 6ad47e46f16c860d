/* What the test firmware's assembly files share. */
/* clang-format off */
#include "test_numbers.h"

        .syntax unified
        .thumb

.macro  function name
        .section .text.\name, "ax", %progbits
        .balign 4
        .global \name
        .type   \name, %function
\name:
.endm

.macro  end name
        .ltorg
        .size   \name, . - \name
.endm

.macro  constant reg, value
        movw    \reg, #(\value) & 0xffff
        movt    \reg, #(\value) >> 16
.endm

.macro  mark_core_registers
  .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
        constant r\n, MARK + \n
  .endr
.endm

/* Clobbers r2. */
.macro  mark_fp_registers
#ifdef __ARM_FP
  .irp n, 0, 1, 15, 16, 31
        constant r2, MARK + 16 + \n
        vmov    s\n, r2
  .endr
#endif
.endm
