"""The cycles of one instruction on a Cortex-M4 with no wait states, after Arm's manual (DDI 0439).

An instruction's cost depends only on the one that ran before it and on where control went next.
"""

from __future__ import annotations

from typing import NamedTuple

from .instruction import Class, Instruction


class Setting(NamedTuple):
    """The figures for which the manual gives a range, or none."""

    refill: int
    unprivileged_store: int
    system: int


CENTRAL = Setting(refill=2, unprivileged_store=1, system=1)
PESSIMISTIC = Setting(refill=3, unprivileged_store=2, system=2)

EXCEPTION_ENTRY = 12
EXCEPTION_RETURN = 10
TAIL_CHAIN = 6
FP_FRAME = 2 * 17  # stacked, and later unstacked

_FIXED = {
    Class.ALU: 1,
    Class.DIVIDE: 7,  # 2 to 12, by its operands
    Class.EXCLUSIVE: 2,
    Class.TABLE: 2,
    Class.BARRIER: 2,
    Class.FP_ARITHMETIC: 1,
    Class.FP_ACCUMULATE: 3,
    Class.FP_DIVIDE: 14,
}
_SINGLE = (Class.LOAD, Class.STORE, Class.UNPRIVILEGED_STORE)
_TRANSFERS = (*_SINGLE, Class.EXCLUSIVE, Class.MULTIPLE)
_FP_RESULTS = (Class.FP_ARITHMETIC, Class.FP_ACCUMULATE, Class.FP_DIVIDE)


class Step(NamedTuple):
    """An instruction as it ran."""

    instruction: Instruction
    accessed_memory: bool

    @property
    def skipped(self) -> bool:
        """Only for a load or store does the trace show that its condition failed."""
        return self.instruction.kind in _TRANSFERS and not self.accessed_memory


def cycles(previous: Step | None, step: Step, taken: bool, setting: Setting) -> int:
    """`previous` is None after a branch, whose refill hides any stall."""
    if step.skipped:
        return 1
    before = previous.instruction if previous and not previous.skipped else None
    instruction = step.instruction
    refill = setting.refill if taken else 0
    return _issue(before, instruction, setting) + _stall(before, instruction) + refill


def _issue(before: Instruction | None, instruction: Instruction, setting: Setting) -> int:
    kind = instruction.kind
    if kind is Class.UNPRIVILEGED_STORE:
        return setting.unprivileged_store
    if kind is Class.STORE and "," not in instruction.text.partition("[")[2].replace(", #", ""):
        return 1  # with an immediate offset, it completes behind the next instruction
    if kind in _SINGLE:
        return 1 if _pipelines(before, instruction) else 2
    if kind is Class.MULTIPLE:
        return 1 + instruction.words
    if kind is Class.IF_THEN:
        return 0 if before and before.size == 2 else 1
    if kind is Class.SYSTEM:
        return setting.system
    if kind is Class.REFETCH:
        return 1 + setting.refill
    if kind is Class.FP_MOVE:
        registers = instruction.results | instruction.operands
        return 1 if all(name[0] in "sd" and name[1:].isdigit() for name in registers) else 2
    return _FIXED[kind]


def _pipelines(before: Instruction | None, instruction: Instruction) -> bool:
    if before is None or before.kind is not Class.LOAD or instruction.branches:
        return False
    return not before.results & instruction.address_registers


def _stall(before: Instruction | None, instruction: Instruction) -> int:
    if before and before.kind is Class.ALU:
        return bool(before.results & instruction.address_registers)
    if before and before.kind in _FP_RESULTS:
        return bool(before.results & instruction.operands)
    return 0
