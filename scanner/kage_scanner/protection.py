"""What a plan, an MPU table and the linker's symbols say about memory, with no code in sight."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .mpu import MemoryMap, Region, decode_table
from .plan import Plan
from .ranges import Range


@dataclass(frozen=True)
class Protection:
    plan: Plan
    regions: list[Region]
    memory: MemoryMap
    arena: Range
    main_stack: Range
    shadow: Range
    trusted_data: list[Range]

    def with_aliases(self, part: Range) -> list[Range]:
        """Returns `part` and every other address of its bytes, such as an alias's bit-band."""
        found = {part}
        for _ in range(2):
            found |= {twin for alias in self.plan.aliases for p in found for twin in alias.twins(p)}
        return sorted(found)


def read_protection(
    plan: Plan, table: Sequence[Sequence[int]], symbols: Mapping[str, int]
) -> Protection:
    regions = decode_table(table)
    # The core moves the guard, so no guarantee may rest on where the table first puts it.
    memory = MemoryMap([region for region in regions if region.number != plan.guard_region])
    arena = bounds(symbols, "arena", "the stack arena")
    offset = plan.shadow_offset
    shadow = Range(arena.start + offset, arena.end + offset, "the shadow stacks")
    data = [bounds(symbols, part, f".kage.{part}") for part in ("data", "bss", "noinit")]
    main_stack = bounds(symbols, "main_stack", "the main stack")
    return Protection(plan, regions, memory, arena, main_stack, shadow, data)


def bounds(symbols: Mapping[str, int], part: str, name: str) -> Range:
    return Range(symbols[f"__kage_{part}_start"], symbols[f"__kage_{part}_end"], name)
