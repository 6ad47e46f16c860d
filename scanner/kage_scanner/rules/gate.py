"""G7: untrusted code enters trusted code only where its arguments are checked."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "gate",
    Severity.ERROR,
    "Untrusted code reaches trusted code only at gates.",
    "Call the public FreeRTOS API instead of the kernel's internals.",
)


def check(program: Program) -> Iterator[Finding]:
    gates = program.claims.gates
    for address, target, *_ in program.untrusted_calls():
        if target is not None and program.code.is_trusted(target) and target not in gates:
            yield RULE.at(address, f"{program.image.describe(target)} is trusted, and not a gate")
    for entry, name in gates.items():
        if not program.code.is_trusted(entry):
            yield RULE.at(entry, f"the gate {name} lies outside trusted code")
