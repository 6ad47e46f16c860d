"""A store that bypasses the MPU's unprivileged check must be unable to do harm."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import RELINK, Finding, Rule, Severity
from ..flow.program import Program
from ..flow.state import GUARD_BYTES
from ..flow.trace import Store
from ..flow.values import ENTRY_SP, RETURN_ADDRESS, on_stack, plus
from ..ranges import merge

RULE = Rule(
    "privileged-store",
    Severity.ERROR,
    "Every store in untrusted code is unprivileged or provably harmless.",
    RELINK,
)


def check(program: Program) -> Iterator[Finding]:
    protection = program.claims.protection
    harmless = merge(protection.memory.untrusted_writable + protection.plan.harmless)
    for trace in program.untrusted.values():
        for store in trace.stores:
            if store.probed or _in_own_frame(store):
                continue
            if _in_own_shadow(store, protection.plan.shadow_offset):
                continue
            text = program.code.text(store.address)
            if not isinstance(store.target, int):
                yield RULE.at(store.address, f"{text} may write protected memory")
            elif not any(part.holds(store.target, store.size) for part in harmless):
                yield RULE.at(
                    store.address, f"{text} writes 0x{store.target:08x}, which is protected"
                )


def _in_own_frame(store: Store) -> bool:
    target = on_stack(store.target)
    if target is None or target.base != store.sp.base:
        return False
    return store.sp.offset <= target.offset <= -store.size


def _in_own_shadow(store: Store, shadow_offset: int) -> bool:
    """The return slot and the anchor. Below the guard, a shadow belongs to another stack."""
    twin = on_stack(plus(store.target, -shadow_offset))
    if twin == ENTRY_SP:
        return store.value == RETURN_ADDRESS
    return (
        twin is not None
        and twin == plus(store.sp, 4)
        and twin.offset < 0
        and store.value == ENTRY_SP
        and store.frame.depth_unproved(twin) <= GUARD_BYTES
    )
