"""A gate moves SP to its shadow. From trusted code, that is the shadow of a shadow."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "nested-gate",
    Severity.ERROR,
    "Trusted code calls no gate.",
    "Call the gate's body, or move the call to untrusted code.",
)


def check(program: Program) -> Iterator[Finding]:
    gates = program.claims.gates
    for trace in program.trusted.values():
        for address, target, *_ in trace.calls:
            if target is not None and target in gates:
                yield RULE.at(address, f"trusted code calls the gate {gates[target]}")
