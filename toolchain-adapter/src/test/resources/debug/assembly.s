@ The assembler gives these functions one-byte lengths, which the stretched code outgrows.
  .syntax unified
  .thumb
  .cfi_sections .debug_frame

  .macro function name
  .global \name
  .type \name, %function
\name:
  .cfi_startproc
  push {r4, lr}
  .cfi_def_cfa_offset 8
  .cfi_offset r4, -8
  .cfi_offset lr, -4
  .rept 30
  adds r0, #1
  .endr
  pop {r4, pc}
  .cfi_endproc
  .size \name, . - \name
  .endm

  .text
  function first
  function second
