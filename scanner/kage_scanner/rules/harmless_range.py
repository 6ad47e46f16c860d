"""The plan's harmless ranges excuse privileged stores, so they are checked against the manual."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import REGENERATE, Finding, Rule, Severity
from ..mpu import PRIVATE_PERIPHERAL_BUS
from ..protection import Protection
from ..ranges import Range, subtract

RULE = Rule(
    "harmless-range",
    Severity.ERROR,
    "No range that the plan calls harmless holds memory, or a register that a guarantee rests on.",
    REGENERATE,
)

# Any other register of the processor's own may undo a guarantee.
_HARMLESS_IN_PROCESSOR = (
    Range(0xE0000000, 0xE0000400, "ITM's stimulus ports"),
    Range(0xE0001004, 0xE0001008, "DWT_CYCCNT"),
    Range(0xE000E010, 0xE000E5F0, "SysTick and the NVIC"),
    Range(0xE000ED04, 0xE000ED08, "ICSR"),
    Range(0xE000ED10, 0xE000ED14, "SCR"),
    Range(0xE000EF00, 0xE000EF04, "STIR"),
    Range(0xE000EF50, 0xE000EF5C, "invalidating the instruction cache"),
    Range(0xE000EF64, 0xE000EF78, "cleaning the data cache"),
)


def check(protection: Protection) -> Iterator[Finding]:
    plan = protection.plan
    critical = subtract(PRIVATE_PERIPHERAL_BUS, _HARMLESS_IN_PROCESSOR)
    critical += [
        twin for part in (*plan.flash, *plan.ram) for twin in protection.with_aliases(part)
    ]
    for harmless in plan.harmless:
        for part in critical:
            if harmless.overlaps(part):
                message = f"{harmless} is called harmless, but covers {part.clip(harmless)}"
                yield RULE.about(harmless.name, message)
