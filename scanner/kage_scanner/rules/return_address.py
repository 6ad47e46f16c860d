"""G1: a function returns only to the address that its own call left."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import RELINK, Finding, Rule, Severity
from ..flow.program import Program
from ..flow.values import ENTRY_SP, RETURN_ADDRESS

RULE = Rule(
    "return-address",
    Severity.ERROR,
    "Every return and tail call has SP at the entry, and uses an unspilled LR or the shadow.",
    RELINK,
)


def check(program: Program) -> Iterator[Finding]:
    for trace in program.untrusted.values():
        for address, resumes_at, sp in trace.exits:
            if resumes_at != RETURN_ADDRESS:
                yield RULE.at(address, "the return address may come from writable memory")
            elif sp != ENTRY_SP:
                yield RULE.at(address, "the function ends with SP away from its value on entry")
