"""No frame or chain of calls may step over the guard below a stack."""

from __future__ import annotations

from collections.abc import Iterator

from ..claims import FAILURES
from ..findings import RELINK, Finding, Rule, Severity
from ..flow.program import Program
from ..flow.state import CALL_MARGIN, MAX_UNPROVED_BYTES
from ..flow.values import on_stack

RULE = Rule(
    "stack-overflow",
    Severity.ERROR,
    "The stack is probed before each call and before SP moves far.",
    RELINK,
)


def check(program: Program) -> Iterator[Finding]:
    for trace in program.untrusted.values():
        for address, value, frame in trace.stack_moves:
            sp = on_stack(value)
            if sp and (depth := frame.depth_unproved(sp)) > MAX_UNPROVED_BYTES:
                yield RULE.at(address, f"SP moves {depth} bytes below the last probe")
    for call in program.untrusted_calls():
        depth = call.frame.depth_unproved(call.sp)
        if depth > CALL_MARGIN and program.claims.gates.get(call.target or 0) not in FAILURES:
            yield RULE.at(call.address, f"a call is made {depth} bytes below the last probe")
