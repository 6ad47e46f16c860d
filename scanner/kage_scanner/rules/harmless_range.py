"""The plan's harmless ranges excuse privileged stores, so they are checked against the manual."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import REGENERATE, Finding, Rule, Severity
from ..protection import Protection
from ..ranges import Range

RULE = Rule(
    "harmless-range",
    Severity.ERROR,
    "No range that the plan calls harmless holds memory, or a register that a guarantee rests on.",
    REGENERATE,
)

_CRITICAL_REGISTERS = (
    Range(0xE0002000, 0xE0003000, "the flash patch unit"),
    Range(0xE000ED08, 0xE000ED0C, "VTOR"),
    Range(0xE000ED0C, 0xE000ED10, "AIRCR"),
    Range(0xE000ED14, 0xE000ED18, "CCR"),
    Range(0xE000ED24, 0xE000ED28, "SHCSR"),
    Range(0xE000ED94, 0xE000EDBC, "the MPU"),
    Range(0xE000EDF0, 0xE000EE00, "the debug registers"),
    Range(0xE000EF34, 0xE000EF3C, "FPCCR and FPCAR"),
)


def check(protection: Protection) -> Iterator[Finding]:
    plan = protection.plan
    critical = [
        twin
        for part in (*_CRITICAL_REGISTERS, *plan.flash, *plan.ram)
        for twin in protection.with_aliases(part)
    ]
    for harmless in plan.harmless:
        for part in critical:
            if harmless.overlaps(part):
                yield RULE.about(harmless.name, f"{harmless} is called harmless, but covers {part}")
