"""The gates that move tasks between lists are for queues, timers and event groups alone."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "kernel-gate",
    Severity.ERROR,
    "Only the untrusted kernel calls the kernel's own gates.",
    "Use a queue, a semaphore, an event group or a task notification instead.",
)


def check(program: Program) -> Iterator[Finding]:
    claims = program.claims
    for entry, trace in program.untrusted.items():
        names = {symbol.name for symbol in program.image.functions.get(entry, ())}
        if names & claims.kernel_functions:
            continue
        for address, target, *_ in trace.calls:
            if target is not None and target in claims.kernel_gates:
                yield RULE.at(address, f"only the kernel may call {claims.gates[target]}")
