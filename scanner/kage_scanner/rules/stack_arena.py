"""Stores near SP and into the shadow are privileged, so what lies there must be theirs to write."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import REGENERATE, Finding, Rule, Severity
from ..protection import Protection
from ..ranges import Range, subtract

RULE = Rule(
    "stack-arena",
    Severity.ERROR,
    "The shadow is RAM of its own, and nothing protected lies in reach of an overflowing stack.",
    REGENERATE,
)

_OVERFLOW_REACH = 1024


def check(protection: Protection) -> Iterator[Finding]:
    arena, shadow = protection.arena, protection.shadow
    if subtract(shadow, protection.plan.ram):
        yield RULE.about(shadow.name, f"{shadow} are not all in RAM")
    for part in (arena, *protection.trusted_data):
        if any(twin.overlaps(shadow) for twin in protection.with_aliases(part)):
            yield RULE.about(part.name, f"{part} overlaps {shadow}")
    reach = Range(arena.start - _OVERFLOW_REACH, arena.end)
    for part in (shadow, *protection.trusted_data):
        for twin in protection.with_aliases(part):
            if any(twin.clip(reach).overlaps(it) for it in protection.memory.privileged_writable):
                yield RULE.about(part.name, f"an overflowing stack can reach {twin}")
