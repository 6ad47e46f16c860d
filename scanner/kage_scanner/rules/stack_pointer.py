"""Stores and return slots are safe only while SP is known to lie in the function's own frame."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import RELINK, Finding, Rule, Severity
from ..flow.program import Program
from ..flow.values import on_stack

RULE = Rule(
    "stack-pointer",
    Severity.ERROR,
    "Every write to SP is by a constant or goes through __kage_stack_move.",
    RELINK,
)


def check(program: Program) -> Iterator[Finding]:
    for trace in program.untrusted.values():
        for move in trace.stack_moves:
            sp = on_stack(move.sp)
            if sp is None:
                yield RULE.at(move.address, "SP gets a value that the attacker may control")
            elif sp.offset > 0:
                yield RULE.at(move.address, "SP rises above the function's own frame")
            elif sp.offset % 4:
                yield RULE.at(move.address, "SP stops being a multiple of 4")
