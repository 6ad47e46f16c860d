"""G2: an indirect call reaches only an address that the label stands before."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import RELINK, Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "indirect-branch",
    Severity.ERROR,
    "Every indirect call and jump checks its target's label.",
    RELINK,
)


def check(program: Program) -> Iterator[Finding]:
    for trace in program.untrusted.values():
        for address in trace.unchecked_branches:
            yield RULE.at(address, f"the target of {program.code.text(address)} is not checked")
