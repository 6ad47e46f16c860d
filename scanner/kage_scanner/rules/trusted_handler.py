"""G4: a trusted handler's entry saves no frame, so untrusted code must not run before it ends."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..claims import TRUSTED_DISPATCHER
from ..findings import Finding, Rule, Severity
from ..flow.program import Program
from ..flow.trace import Trace

RULE = Rule(
    "trusted-handler",
    Severity.ERROR,
    "A trusted handler is trusted code, and comes back from no untrusted code.",
    "List its source under trustedFiles in Kage/kage.properties, and don't use kage_call in it.",
)


def check(program: Program) -> Iterator[Finding]:
    image, claims, traces = program.image, program.claims, program.trusted
    for number, handler in program.dispatched_by(TRUSTED_DISPATCHER):
        name = image.describe(handler)
        if handler not in traces or handler in claims.gates:
            yield RULE.about(f"vector {number}", f"the trusted handler {name} is not trusted code")
            continue
        # A violation's report calls a hook, but never returns.
        returning = _returning(traces)
        reached = [handler]
        for entry in reached:
            for address, target, *_ in traces[entry].calls:
                if target in claims.trampolines and target in returning:
                    yield RULE.at(address, f"the trusted handler {name} calls untrusted code")
                elif target is not None and target in returning and target not in reached:
                    reached.append(target)


def _returning(traces: Mapping[int, Trace]) -> set[int]:
    found: set[int] = set()
    while more := {
        entry
        for entry, trace in traces.items()
        if entry not in found
        and (trace.exits or any(call.is_tail and call.target in found for call in trace.calls))
    }:
        found |= more
    return found
