"""G6: only flash runs, and nothing writes the part of it that does."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import REGENERATE, Finding, Rule, Severity
from ..protection import Protection
from ..ranges import subtract

RULE = Rule(
    "write-execute",
    Severity.ERROR,
    "Only read-only flash is executable.",
    REGENERATE,
)


def check(protection: Protection) -> Iterator[Finding]:
    memory = protection.memory
    for executable in memory.executable:
        for part in subtract(executable, protection.plan.flash):
            yield RULE.about("MPU", f"{part} is executable, and not flash")
        for writable in memory.privileged_writable:
            if writable.overlaps(executable):
                yield RULE.about("MPU", f"{executable.clip(writable)} is writable and executable")
