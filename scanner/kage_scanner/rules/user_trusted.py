"""A trusted source is not hardened, so a memory error in it undoes every guarantee."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "user-trusted",
    Severity.WARNING,
    "A source of the user's is trusted.",
    "Stop trusting it, or audit it and suppress this warning in Kage/kage.properties.",
)


def check(program: Program) -> Iterator[Finding]:
    for path in program.claims.plan.user_trusted:
        yield RULE.about(path, f"{path} is trusted, so a memory error in it is not contained")
