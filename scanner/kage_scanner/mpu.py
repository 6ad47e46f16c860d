"""Evaluates an MPU table as Armv7-M hardware does with PRIVDEFENA set."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .ranges import Range, merge

PRIVATE_PERIPHERAL_BUS = Range(0xE0000000, 0xE0100000, "the private peripheral bus")

_ADDRESS_SPACE = Range(0, 1 << 32)
_SYSTEM_SPACE = Range(0xE0000000, 1 << 32)
_EXECUTABLE_BY_DEFAULT = (Range(0, 0x40000000), Range(0x60000000, 0xA0000000))
_RBAR_VALID = 1 << 4

# What each value of RASR.AP lets privileged and unprivileged accesses do. 4 is reserved.
_PERMISSIONS = {
    0: ("", ""),
    1: ("rw", ""),
    2: ("rw", "r"),
    3: ("rw", "rw"),
    4: ("rw", "rw"),
    5: ("r", ""),
    6: ("r", "r"),
    7: ("r", "r"),
}


class Access(NamedTuple):
    privileged: str
    unprivileged: str
    executable: bool


class Region(NamedTuple):
    number: int
    base: int
    size: int
    disabled_eighths: int
    ap: int
    never_execute: bool
    enabled: bool

    def ranges(self) -> list[Range]:
        eighth = self.size // 8
        return [
            Range(self.base + index * eighth, self.base + (index + 1) * eighth)
            for index in range(8)
            if self.enabled and not self.disabled_eighths >> index & 1
        ]


def decode_table(rows: Sequence[Sequence[int]]) -> list[Region]:
    """Decodes (RBAR, RASR) pairs. A row without VALID belongs to the region of its own index."""
    return [
        Region(
            number=rbar & 15 if rbar & _RBAR_VALID else row,
            base=rbar & ~31,
            size=2 << (rasr >> 1 & 31),
            disabled_eighths=rasr >> 8 & 255,
            ap=rasr >> 24 & 7,
            never_execute=bool(rasr >> 28 & 1),
            enabled=bool(rasr & 1),
        )
        for row, (rbar, rasr) in enumerate(rows)
    ]


class MemoryMap:
    """The access that each address allows."""

    def __init__(self, regions: Sequence[Region]) -> None:
        by_precedence = sorted(regions, key=lambda region: -region.number)
        covers = [(part, region) for region in by_precedence for part in region.ranges()]
        parts = [_ADDRESS_SPACE, PRIVATE_PERIPHERAL_BUS, *_EXECUTABLE_BY_DEFAULT]
        parts += [part for part, _ in covers]
        edges = sorted({edge for part in parts for edge in (part.start, part.end)})
        self._spans = [
            (Range(start, end), _access(start, covers)) for start, end in zip(edges, edges[1:])
        ]
        self.executable = self.where(lambda access: access.executable)
        self.untrusted_writable = self.where(lambda access: "w" in access.unprivileged)
        self.privileged_writable = self.where(lambda access: "w" in access.privileged)

    def where(self, holds: Callable[[Access], bool]) -> list[Range]:
        return merge(span for span, access in self._spans if holds(access))


def _access(address: int, covers: Sequence[tuple[Range, Region]]) -> Access:
    region = next((region for part, region in covers if part.holds(address)), None)
    if region is None or PRIVATE_PERIPHERAL_BUS.holds(address):
        return Access("rw", "", any(part.holds(address) for part in _EXECUTABLE_BY_DEFAULT))
    privileged, unprivileged = _PERMISSIONS[region.ap]
    fetchable = "r" in privileged and not _SYSTEM_SPACE.holds(address)
    return Access(privileged, unprivileged, fetchable and not region.never_execute)
