"""STREX has no unprivileged form, so an unprivileged load stands in for its check."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import REGENERATE, Finding, Rule, Severity
from ..protection import Protection

RULE = Rule(
    "exclusive-probe",
    Severity.ERROR,
    "What an unprivileged load can read is writable by untrusted code, or by no code.",
    REGENERATE,
)


def check(protection: Protection) -> Iterator[Finding]:
    exposed = protection.memory.where(lambda it: it.unprivileged == "r" and "w" in it.privileged)
    for part in exposed:
        yield RULE.about("MPU", f"an LDRT can read {part}, so a STREX could write it")
