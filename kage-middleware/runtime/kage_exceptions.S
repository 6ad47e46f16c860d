/* The machine-dependent end of libgcc's unwinder, in place of its libunwind.o, which loads SP and
 * PC from writable memory. The references are weak, so that they bring no unwinder into a program
 * that has none. */
/* clang-format off */
        .syntax unified
        .thumb

.macro  function names:vararg
  .irp name, \names
        .weak   \name
        .type   \name, %function
        .thumb_func
\name:
  .endr
.endm

/* Hands libgcc the caller's registers, after a word of flags, as one more argument. */
.macro  entry name, argument
        .section .text._Unwind_\name, "ax", %progbits
function _Unwind_\name, ___Unwind_\name
        .cfi_sections .debug_frame
        .cfi_startproc
        push    {r4, lr}
        sub     sp, #72
        .cfi_def_cfa_offset 80
        .cfi_offset r4, -8
        .cfi_offset lr, -4
        mov     ip, #0
        str     ip, [sp]
        add     ip, sp, #4
        stm     ip, {r0-r11}
        add     ip, sp, #80
        strd    ip, lr, [sp, #4 + 13 * 4]
        mov     \argument, sp
        .weak   __gnu_Unwind_\name
        bl      __gnu_Unwind_\name
        add     sp, #72
        .cfi_def_cfa_offset 8
        pop     {r4, pc}
        .cfi_endproc
        .size   _Unwind_\name, . - _Unwind_\name
.endm

        entry   RaiseException, r1
        entry   Resume, r1
        entry   Resume_or_Rethrow, r1
        entry   ForcedUnwind, r3
        entry   Backtrace, r2

        .section .text.__wrap___cxa_end_cleanup, "ax", %progbits
function __wrap___cxa_end_cleanup
        push    {r1-r3, lr}
        .weak   __gnu_end_cleanup
        bl      __gnu_end_cleanup
        pop     {r1-r3, lr}
        b.w     _Unwind_Resume

        .section .text.restore_core_regs, "ax", %progbits
function restore_core_regs, __restore_core_regs
        b.w     __kage_unwind

function __gnu_Unwind_Save_VFP, __gnu_Unwind_Save_VFP_D
#ifdef __ARM_FP
        vstm    r0, {d0-d15}
#endif
        bx      lr

function __gnu_Unwind_Restore_VFP, __gnu_Unwind_Restore_VFP_D
#ifdef __ARM_FP
        vldm    r0, {d0-d15}
#endif
        bx      lr

/* No Cortex-M has these registers. */
function __gnu_Unwind_Save_VFP_D_16_to_31, __gnu_Unwind_Restore_VFP_D_16_to_31
function __gnu_Unwind_Save_WMMXD, __gnu_Unwind_Restore_WMMXD
function __gnu_Unwind_Save_WMMXC, __gnu_Unwind_Restore_WMMXC
        bx      lr
