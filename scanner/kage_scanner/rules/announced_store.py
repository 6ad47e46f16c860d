"""__kage_mediate may return past the instruction at LR, which must therefore be its store."""

from __future__ import annotations

from collections.abc import Iterator

from ..claims import MEDIATE, STACK_CHECK, STACK_MOVE
from ..findings import RELINK, Finding, Rule, Severity
from ..flow.instruction import LR, SP, Instruction, Kind
from ..flow.program import Program

RULE = Rule(
    "announced-store",
    Severity.ERROR,
    "The core's routines are reached only by a call, and an unprivileged store follows mediation.",
    RELINK,
)


def check(program: Program) -> Iterator[Finding]:
    instructions = program.code.instructions
    for call in program.untrusted_calls():
        routine = program.claims.gates.get(call.target or 0)
        if routine in (MEDIATE, STACK_CHECK, STACK_MOVE) and call.is_tail:
            yield RULE.at(
                call.address, f"{routine} is entered by a branch, so it acts on the caller"
            )
        elif routine == MEDIATE:
            following = instructions.get(call.address + instructions[call.address].size)
            if not (following and _can_be_announced(following)):
                yield RULE.at(call.address, f"no unprivileged store follows the call of {MEDIATE}")


def _can_be_announced(instruction: Instruction) -> bool:
    memory = instruction.memory
    ordinary_registers = {SP, LR}.isdisjoint({memory.base, *memory.registers})
    return instruction.kind is Kind.STORE and memory.unprivileged and ordinary_registers
