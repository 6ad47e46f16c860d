"""Trusted code believes its tables, such as the registers that a policy allows."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..flow.program import Program
from ..ranges import subtract

RULE = Rule(
    "trusted-constant",
    Severity.ERROR,
    "Each constant object that trusted code names lies in flash that can't be reprogrammed.",
    "Keep its section in the same flash as the code.",
)


def check(program: Program) -> Iterator[Finding]:
    image = program.image
    for section in image.read_only_sections:
        for part in subtract(section, program.claims.frozen):
            named = [value for value in program.trusted_constants if part.holds(value)]
            for name, start, size, _ in image.symbols:
                if any(start <= value < start + size for value in named):
                    yield RULE.about(name, f"trusted code uses {name}, but {part} can be changed")
