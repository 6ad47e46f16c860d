/* Tells debuggers how to find the callers of the core's assembly. Nothing here emits code.
 * Registers go by their numbers, and a macro follows the instruction that it describes. */
/* clang-format off */
#include "kage_layout.h"

#define R4_TO_R11 4, 5, 6, 7, 8, 9, 10, 11

#define DW_CFA_def_cfa_expression 0x0f
#define DW_CFA_expression 0x10
#define DW_CFA_val_expression 0x16
#define DW_OP_deref 0x06
#define DW_OP_const4s 0x0d
#define DW_OP_plus 0x22
#define DW_OP_breg0 0x70

/* An expression of 8 bytes. */
#define REGISTER_PLUS(number, offset)                                                     \
  DW_OP_breg0 + (number), 0, DW_OP_const4s, (offset) & 0xff, ((offset) >> 8) & 0xff,      \
  ((offset) >> 16) & 0xff, ((offset) >> 24) & 0xff, DW_OP_plus

        .cfi_sections .debug_frame

/* These four are for where the caller's SP lies at a constant distance from SP. */
.macro  cfi_pushed registers:vararg
  .irp  number, \registers
        .cfi_adjust_cfa_offset 4
  .endr
        .set    .Lslot, 0
  .irp  number, \registers
        .cfi_rel_offset \number, .Lslot
        .set    .Lslot, .Lslot + 4
  .endr
.endm

.macro  cfi_popped registers:vararg
  .irp  number, \registers
        .cfi_adjust_cfa_offset -4
        .cfi_restore \number
  .endr
.endm

.macro  cfi_on_shadow
        .cfi_adjust_cfa_offset -(KAGE_SHADOW_OFFSET)
.endm

.macro  cfi_on_data
        .cfi_adjust_cfa_offset (KAGE_SHADOW_OFFSET)
.endm

/* The caller's registers, SP among them, lie in a row from SP + offset. */
.macro  cfi_kept offset, registers:vararg
        .set    .Lslot, \offset
  .irp  number, \registers
    .if \number == 13
        .cfi_escape DW_CFA_def_cfa_expression, 9, REGISTER_PLUS(13, .Lslot), DW_OP_deref
    .else
        .cfi_escape DW_CFA_expression, \number, 8, REGISTER_PLUS(13, .Lslot)
    .endif
        .set    .Lslot, .Lslot + 4
  .endr
.endm

/* This register holds the caller's SP, and the others hold their own values. */
.macro  cfi_held number
        .cfi_def_cfa \number, 0
        .cfi_restore 2, R4_TO_R11, 14
.endm

/* A backtrace ends in this function. */
.macro  cfi_outermost
        .cfi_undefined 14
.endm

/* For a routine that may return past LR. Stepping over it must wait at that later place. */
.macro  cfi_resumes_past bytes
        .cfi_escape DW_CFA_val_expression, 14, 8, REGISTER_PLUS(14, \bytes)
.endm

/* These precede a call whose callee may run on the other side. GDB ends a backtrace where frames
 * stop ascending, unless the call there has the name that GCC gives to a split stack. So a file
 * can have one call of each kind. */
#define cfi_calls_data_side cfi_split_if ((KAGE_SHADOW_OFFSET) < 0)
#define cfi_calls_shadow_side cfi_split_if ((KAGE_SHADOW_OFFSET) > 0)

.macro  cfi_split_if condition:vararg
  .if \condition
__morestack:
        .size   __morestack, 4
  .endif
.endm
