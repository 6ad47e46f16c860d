"""Half-open address ranges."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Range(NamedTuple):
    start: int
    end: int
    name: str = ""

    @property
    def size(self) -> int:
        return self.end - self.start

    def holds(self, address: int, size: int = 1) -> bool:
        return self.start <= address and address + size <= self.end

    def overlaps(self, other: Range) -> bool:
        return max(self.start, other.start) < min(self.end, other.end)

    def clip(self, other: Range) -> Range:
        return Range(max(self.start, other.start), min(self.end, other.end), self.name)

    def __str__(self) -> str:
        span = f"0x{self.start:08x}-0x{self.end - 1:08x}"
        return f"{self.name} ({span})" if self.name else span


def merge(ranges: Iterable[Range]) -> list[Range]:
    """Returns the same addresses as sorted, nameless ranges that don't touch."""
    merged: list[Range] = []
    for start, end, _ in sorted(ranges):
        if merged and start <= merged[-1].end:
            merged[-1] = Range(merged[-1].start, max(end, merged[-1].end))
        elif start < end:
            merged.append(Range(start, end))
    return merged


def subtract(whole: Range, holes: Iterable[Range]) -> list[Range]:
    """Returns the parts of `whole` that lie in none of `holes`."""
    parts = []
    start = whole.start
    for hole in merge(hole for hole in holes if hole.overlaps(whole)):
        parts.append(Range(start, hole.start, whole.name))
        start = hole.end
    parts.append(Range(start, whole.end, whole.name))
    return [part for part in parts if part.size > 0]
