"""Executable flash that the image doesn't fill keeps an older program, which no rule has seen."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import REGENERATE, Finding, Rule, Severity
from ..flow.program import Program
from ..ranges import subtract

RULE = Rule(
    "executable-image",
    Severity.ERROR,
    "The image fills executable memory, and its code and tables can't be reprogrammed.",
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
    if subtract(claims.trusted_code, executable):
        yield RULE.about("MPU", f"{claims.trusted_code} is not all executable")
    tables = (claims.vectors, claims.handlers, claims.mpu_table, claims.frames)
    for part in (*filled, *tables):
        if subtract(part, claims.frozen):
            yield RULE.about(part.name or "code", f"{part} lies where the firmware may rewrite it")
