"""The part of Kage/plan.json that the scanner uses: the chip's facts and the user's choices."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from .ranges import Range

_BIT_BAND_SCALE = 32


class Alias(NamedTuple):
    """A window through which the bytes at `target` can be reached as well."""

    window: Range
    target: int
    bit_band: bool

    def twins(self, part: Range) -> list[Range]:
        """Returns the other addresses of those bytes of `part` that this alias concerns."""
        scale = _BIT_BAND_SCALE if self.bit_band else 1
        origin = self.window.start
        behind = part.clip(Range(self.target, self.target + self.window.size // scale))
        start, end = (origin + (edge - self.target) * scale for edge in behind[:2])
        found = [Range(start, end, part.name)]
        if not self.bit_band:
            start, end = (self.target + edge - origin for edge in part.clip(self.window)[:2])
            found.append(Range(start, end, part.name))
        return [twin for twin in found if twin.size > 0]


_BIT_BANDS = [
    Alias(Range(0x22000000, 0x24000000), 0x20000000, bit_band=True),
    Alias(Range(0x42000000, 0x44000000), 0x40000000, bit_band=True),
]


class Task(NamedTuple):
    name: str
    entry: str
    stack_bytes: int


class Suppression(NamedTuple):
    rule: str
    where: str
    reason: str


@dataclass(frozen=True)
class Plan:
    shadow_offset: int
    mediated: list[Range]
    harmless: list[Range]
    flash: list[Range]
    ram: list[Range]
    aliases: list[Alias]
    mpu_regions: int
    guard_region: int
    irq_count: int
    trusted_stack: int
    tasks: list[Task]
    user_trusted: list[str]
    accepted_risks: list[str]
    suppressions: list[Suppression]


def read_plan(plan: Any) -> Plan:
    """Raises KeyError, TypeError or ValueError if the JSON has another shape."""
    aliases = [Alias(_range(a), int(a["target"]), bool(a["bitBand"])) for a in plan["aliases"]]
    if plan["cpu"] != "cortex-m7":
        aliases += _BIT_BANDS
    if not int(plan["shadowOffset"]):
        raise ValueError("shadowOffset is 0")
    return Plan(
        shadow_offset=int(plan["shadowOffset"]),
        mediated=[_range(entry) for entry in plan["mediated"]],
        harmless=[_range(entry) for entry in plan["harmless"]],
        flash=[_range(entry) for entry in plan["memories"] if entry["kind"] == "flash"],
        ram=[_range(entry) for entry in plan["memories"] if entry["kind"] == "ram"],
        aliases=aliases,
        mpu_regions=int(plan["mpuRegions"]),
        guard_region=int(plan["guardRegion"]),
        irq_count=int(plan["irqCount"]),
        trusted_stack=int(plan["trustedStack"]),
        tasks=[Task(str(t["name"]), str(t["entry"]), int(t["stackBytes"])) for t in plan["tasks"]],
        user_trusted=[str(path) for path in plan["userTrusted"]],
        accepted_risks=[str(name) for name in plan["acceptedRisks"]],
        suppressions=[
            Suppression(str(s["rule"]), str(s["where"]), str(s["reason"]))
            for s in plan["suppressions"]
        ],
    )


def _range(entry: Any) -> Range:
    start = int(entry["start"])
    return Range(start, start + int(entry["size"]), str(entry["name"]))
