"""Untrusted code must never run on a trusted frame, so only trampolines hand control to it."""

from __future__ import annotations

from collections.abc import Iterator

from ..claims import UNWIND
from ..findings import Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "trampoline",
    Severity.ERROR,
    "Trusted code reaches untrusted code only through trampolines.",
    "Call trusted functions directly, and anything else through kage_call.",
)


def check(program: Program) -> Iterator[Finding]:
    image = program.image
    for trace in program.trusted.values():
        for address, target, *_ in trace.calls:
            function = image.function_at(address)
            if function and (
                function.start in program.claims.trampolines or function.name == UNWIND
            ):
                continue
            if target is None:
                yield RULE.at(address, "trusted code branches to a computed address")
            elif not program.code.is_trusted(target):
                yield RULE.at(address, f"trusted code calls {image.describe(target)}, which is not")
