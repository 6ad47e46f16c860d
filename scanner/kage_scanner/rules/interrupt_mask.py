"""PRIMASK and BASEPRI are free to use. They are listed because they can delay the kernel."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..flow.instruction import Kind
from ..flow.program import Program

RULE = Rule(
    "interrupt-mask",
    Severity.NOTE,
    "Untrusted code changes PRIMASK or BASEPRI.",
    "No guarantee rests on the interrupt masks.",
)


def check(program: Program) -> Iterator[Finding]:
    addresses = sorted(program.untrusted_instructions(Kind.MASK_INTERRUPTS), reverse=True)
    first_in_function = {program.image.function_at(address): address for address in addresses}
    for address in first_in_function.values():
        yield RULE.at(address, f"{program.code.text(address)} changes an interrupt mask")
