"""G1: __kage_unwind finds each caller's return slot by this table, and jumps to its landings."""

from __future__ import annotations

from collections.abc import Iterator

from ..claims import ROUTINES
from ..findings import RELINK, Finding, Rule, Severity
from ..flow.program import Program
from ..flow.values import ENTRY_SP, plus

RULE = Rule(
    "unwind-table",
    Severity.ERROR,
    "The table of frames covers only untrusted calls, and gives the true depth of each.",
    RELINK,
)


def check(program: Program) -> Iterator[Finding]:
    code, claims = program.code, program.claims
    for resumes_at in claims.unwinds:
        if code.is_trusted(resumes_at - 1):
            yield RULE.at(resumes_at, "the table of frames covers trusted code")
    for address, target, sp, frame, is_tail in program.untrusted_calls():
        if is_tail or claims.gates.get(target or 0) in ROUTINES:
            continue
        for depth, _ in claims.unwinds.get(address + code.instructions[address].size, ()):
            true = sp == plus(ENTRY_SP, -depth) if depth else frame.anchor == plus(sp, 4)
            if not (true and frame.slot_written):
                yield RULE.at(address, "unwinding this call would not find the return slot")
