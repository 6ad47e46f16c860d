"""Above a body's frame lie its gate's saved registers, and not the caller's fifth argument."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "gate-arguments",
    Severity.ERROR,
    "A gate's body takes no argument from the stack.",
    "Pass at most four words, or a pointer to a structure.",
)


def check(program: Program) -> Iterator[Finding]:
    traces = program.trusted
    for gate, name in program.claims.gates.items():
        calls = traces[gate].calls if gate in traces else set()
        bodies = [call.target for call in calls if not call.is_tail]
        for body in bodies:
            if body in traces:
                for address in traces[body].above_entry:
                    yield RULE.at(address, f"the gate {name} takes an argument from the stack")
                # A tail call passes the same stack on.
                targets = {call.target for call in traces[body].calls if call.is_tail}
                bodies += targets - {*bodies, *program.claims.trampolines}
