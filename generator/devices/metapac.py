"""Reads the chip descriptions of the stm32-metapac crate, which are generated Rust text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

MEMORY = re.compile(
    r'name: "(\w+)",\s*kind: MemoryRegionKind::(\w+),\s*address: (\w+),\s*size: (\d+),'
    r"\s*settings: (?:None|Some\(FlashSettings \{\s*erase_size: (\d+))"
)
PERIPHERAL = re.compile(r'\n {8}name: "(\w+)",\n {8}address: (\w+),')
INTERRUPT = re.compile(r'Interrupt \{\s*name: "(\w+)",\s*number: (\d+)')


@dataclass(frozen=True)
class Memory:
    name: str
    kind: str
    start: int
    size: int
    sector: int


@dataclass(frozen=True)
class Chip:
    """`name` ends in -CM7 or -CM4 on a chip with two cores. `memories` spans every bank mode."""

    name: str
    line: str
    memories: tuple[Memory, ...]
    peripherals: dict[str, int]
    interrupts: dict[str, int]


def chips(crate: Path, wanted: re.Pattern[str]) -> Iterator[Chip]:
    for path in sorted((crate / "chips").glob("*/metadata.rs")):
        name = path.parent.name.upper()
        if wanted.fullmatch(name):
            text = path.read_text()
            line = re.findall(r'line: "(.*)"', text)[0]
            memories = tuple(
                Memory(bank, kind, int(start, 0), int(size), int(sector or 0))
                for bank, kind, start, size, sector in MEMORY.findall(text)
            )
            shared = path.parent.parent / re.findall(r"metadata_\d+\.rs", text)[0]
            yield Chip(name, line, memories, *_peripherals_and_interrupts(shared))


@cache
def _peripherals_and_interrupts(path: Path) -> tuple[dict[str, int], dict[str, int]]:
    text = path.read_text()
    return (
        {name: int(address, 0) for name, address in PERIPHERAL.findall(text)},
        {name: int(number) for name, number in INTERRUPT.findall(text)},
    )
