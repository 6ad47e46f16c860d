"""No unprivileged store reaches a protected byte, at any of its addresses."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import REGENERATE, Finding, Rule, Severity
from ..protection import Protection
from ..ranges import subtract

RULE = Rule(
    "protected-memory",
    Severity.ERROR,
    "The MPU keeps flash, trusted data, shadow stacks and mediated registers from untrusted code.",
    REGENERATE,
)


def check(protection: Protection) -> Iterator[Finding]:
    plan = protection.plan
    harmless = [twin for part in plan.harmless for twin in protection.with_aliases(part)]
    mediated = [part for whole in plan.mediated for part in subtract(whole, harmless)]
    for part in (*plan.flash, *protection.trusted_data, protection.shadow, *mediated):
        for twin in protection.with_aliases(part):
            for writable in protection.memory.untrusted_writable:
                if twin.overlaps(writable):
                    route = "" if twin == part else ", through an alias"
                    yield RULE.about(
                        part.name, f"untrusted code can write {twin.clip(writable)}{route}"
                    )
