"""The core guards each task's stack, but the main stack's guard is a row of the MPU table."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import REGENERATE, Finding, Rule, Severity
from ..flow.state import CALL_MARGIN, GUARD_BYTES
from ..protection import Protection
from ..ranges import Range, subtract

RULE = Rule(
    "main-stack",
    Severity.ERROR,
    "The main stack lies in the arena, above its guard and room for a gate's frames.",
    REGENERATE,
)

_EXCEPTION_FRAME = 36


def check(protection: Protection) -> Iterator[Finding]:
    stack = protection.main_stack
    guard = Range(stack.start - GUARD_BYTES, stack.start, "the main stack's guard")
    if subtract(guard, protection.memory.where(lambda access: not access.privileged)):
        yield RULE.about(stack.name, f"{guard} allows access")
    reserve = CALL_MARGIN + protection.plan.trusted_stack + _EXCEPTION_FRAME
    if not protection.arena.holds(stack.start - reserve, reserve + stack.size):
        message = f"{stack} and the {reserve} bytes below it are not all in {protection.arena}"
        yield RULE.about(stack.name, message)
