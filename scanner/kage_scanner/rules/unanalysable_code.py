"""Deny by default: a path that the walk could not follow to its end is not proved."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "unanalysable-code",
    Severity.ERROR,
    "Every path runs only known Thumb instructions in executable memory.",
    "Keep code in flash and to Armv7-M's own instructions, and end each function in a branch.",
)


def check(program: Program) -> Iterator[Finding]:
    for trace in (*program.untrusted.values(), *program.trusted.values()):
        for address, reason in trace.stops:
            yield RULE.at(address, reason)
