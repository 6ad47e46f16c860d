"""Executable flash that the image doesn't fill keeps an older program, which no rule has seen."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import REGENERATE, Finding, Rule, Severity
from ..flow.program import Program
from ..ranges import subtract

RULE = Rule(
    "executable-image",
    Severity.ERROR,
    "The image fills executable memory, and its tables and trusted code lie there.",
    REGENERATE,
)

# A gap between sections that is smaller than any flash page gets erased with its neighbours.
_SMALLEST_FLASH_PAGE = 256


def check(program: Program) -> Iterator[Finding]:
    claims, filled = program.claims, program.code.ranges
    executable = claims.protection.memory.executable
    for whole in executable:
        for gap in subtract(whole, filled):
            if gap.size >= _SMALLEST_FLASH_PAGE:
                yield RULE.about("MPU", f"{gap} is executable, but not part of the image")
    for part in (claims.mpu_table, claims.frames, claims.trusted_code):
        if subtract(part, executable):
            yield RULE.about(part.name, f"{part} lies outside read-only code")
