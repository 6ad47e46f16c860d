"""The guard stops an overflow at run time. This says at link time that one will come."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..depth import StackUse
from ..findings import Finding, Rule, Severity
from ..image import Image

RULE = Rule(
    "stack-size",
    Severity.WARNING,
    "Each stack holds its deepest chain of direct calls.",
    "Enlarge the stack, or move large local variables off it.",
)


def check(image: Image, stacks: Sequence[StackUse]) -> Iterator[Finding]:
    for name, entry, depth, size in stacks:
        if size is not None and depth.bytes > size:
            chain = " > ".join(map(image.describe, depth.chain))
            message = f"{name} has {size} bytes of stack, but {chain} takes {depth.bytes}"
            yield Finding(RULE, message, address=entry, subject=name)
