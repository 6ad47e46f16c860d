"""Untrusted code may not pick a stack, drop the MPU with FAULTMASK, or enter a handler by SVC."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..flow.instruction import Kind
from ..flow.program import Program

RULE = Rule(
    "privileged-instruction",
    Severity.ERROR,
    "Untrusted code has no MSR to MSP, PSP, CONTROL or FAULTMASK, no CPSID F and no SVC.",
    "Remove the instruction, or list its source file as trusted in Kage/kage.properties.",
)


def check(program: Program) -> Iterator[Finding]:
    for address in program.untrusted_instructions(Kind.PRIVILEGED):
        yield RULE.at(address, f"{program.code.text(address)} is for trusted code only")
