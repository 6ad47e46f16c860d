"""An accepted risk gives up part of a guarantee, which every build should say."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "accepted-risk",
    Severity.WARNING,
    "The project's settings accept a risk.",
    "Remove the cause, or suppress this warning in Kage/kage.properties with the reason.",
)


def check(program: Program) -> Iterator[Finding]:
    for name in program.claims.plan.accepted_risks:
        yield RULE.about(name, f"the risk {name} is accepted, so a guarantee may not hold")
