"""One rule a file. docs/scanner.md explains each."""

from __future__ import annotations

from ..findings import Finding, Rule
from ..flow.program import Program
from ..protection import Protection
from . import (
    accepted_risk,
    announced_store,
    branch_target,
    exclusive_probe,
    executable_image,
    gadget,
    gate,
    gate_arguments,
    harmless_range,
    indirect_branch,
    interrupt_mask,
    jump_table,
    kernel_gate,
    label,
    main_stack,
    mpu_region,
    nested_gate,
    not_hardened,
    privileged_instruction,
    privileged_store,
    protected_memory,
    return_address,
    stack_arena,
    stack_overflow,
    stack_pointer,
    stack_size,
    trampoline,
    trusted_constant,
    trusted_handler,
    trusted_stack,
    unanalysable_code,
    unwind_table,
    user_trusted,
    vector,
    write_execute,
)

_PROTECTION_RULES = (
    mpu_region,
    write_execute,
    protected_memory,
    exclusive_probe,
    harmless_range,
    stack_arena,
    main_stack,
)
_PROGRAM_RULES = (
    unanalysable_code,
    privileged_instruction,
    privileged_store,
    announced_store,
    stack_pointer,
    stack_overflow,
    return_address,
    unwind_table,
    indirect_branch,
    jump_table,
    branch_target,
    label,
    gate,
    kernel_gate,
    nested_gate,
    gate_arguments,
    trampoline,
    trusted_handler,
    trusted_stack,
    trusted_constant,
    vector,
    executable_image,
    user_trusted,
    accepted_risk,
    interrupt_mask,
)

RULES: list[Rule] = [
    *(module.RULE for module in (not_hardened, *_PROGRAM_RULES, *_PROTECTION_RULES, stack_size)),
    gadget.STITCHABLE,
    gadget.REACHABLE,
]


def check_protection(protection: Protection) -> list[Finding]:
    return [finding for module in _PROTECTION_RULES for finding in module.check(protection)]


def check_program(program: Program) -> list[Finding]:
    in_code = [finding for module in _PROGRAM_RULES for finding in module.check(program)]
    return check_protection(program.claims.protection) + in_code
