"""Each byte of untrusted code has one meaning. A branch into a check fails the check's rule."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import RELINK, Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "branch-target",
    Severity.ERROR,
    "Nothing branches into the middle of an instruction or of an IT block.",
    RELINK,
)


def check(program: Program) -> Iterator[Finding]:
    code = program.code
    for address, it_state in code.it_states:
        if it_state and (address, 0) in code.it_states:
            yield RULE.at(address, "control enters an IT block here")
        if code.instructions[address].size == 4 and address + 2 in code.instructions:
            yield RULE.at(address, f"control enters the middle of {code.text(address)}")
