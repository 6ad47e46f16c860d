"""Rules, and what they find."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


class Severity(Enum):
    ERROR = "error"  # breaks a guarantee
    WARNING = "warning"  # the user can act on it, or suppress it
    NOTE = "note"


class SourceLine(NamedTuple):
    file: str
    line: int
    column: int


@dataclass(frozen=True)
class Rule:
    id: str
    severity: Severity
    summary: str
    remedy: str

    def at(self, address: int, message: str) -> Finding:
        """A finding in code. The scan adds its function and its source line."""
        return Finding(self, message, address=address)

    def about(self, subject: str, message: str) -> Finding:
        """A finding about a thing with no address in code, such as an MPU region."""
        return Finding(self, message, subject=subject)


@dataclass(frozen=True)
class Finding:
    rule: Rule
    message: str
    address: int | None = None
    subject: str | None = None
    function: str | None = None
    source: SourceLine | None = None
    suppressed_because: str | None = None


# Remedies that several rules share.
RELINK = "Link through Kage's link step. If this image came from it, report a bug in the hardener."
REGENERATE = "Run `kage sync` to restore Kage/kage.ld. If it is unedited, report a bug in the plan."
