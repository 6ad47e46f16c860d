"""The hardware does something other than what was meant with a malformed region."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import REGENERATE, Finding, Rule, Severity
from ..mpu import Region
from ..protection import Protection

RULE = Rule(
    "mpu-region",
    Severity.ERROR,
    "The MPU table sets each region once, to a value whose behaviour is defined.",
    REGENERATE,
)

_AP_NO_ACCESS = 0
_AP_RESERVED = 4


def check(protection: Protection) -> Iterator[Finding]:
    plan, regions = protection.plan, protection.regions
    if sorted(region.number for region in regions) != list(range(plan.mpu_regions)):
        yield RULE.about(
            "MPU", f"the MPU table doesn't set each of {plan.mpu_regions} regions once"
        )
    for region in regions:
        if region.enabled and (fault := _fault(region, protection)):
            yield RULE.about(f"region {region.number}", f"MPU region {region.number} {fault}")


def _fault(region: Region, protection: Protection) -> str | None:
    guard = protection.plan.guard_region
    if region.size < 32:
        return "is smaller than 32 bytes"
    if region.base % region.size:
        return "is not aligned to its size"
    if region.disabled_eighths and region.size < 256:
        return "has sub-regions, but is smaller than 256 bytes"
    if region.ap == _AP_RESERVED:
        return "has a reserved access permission"
    if region.number == guard and region.ap != _AP_NO_ACCESS:
        return "is the stack guard, but allows access"
    if region.number > guard and any(part.overlaps(protection.arena) for part in region.ranges()):
        return "overrides the stack guard"
    return None
