"""G4 and G5: each exception starts in trusted code, by tables that nothing can change."""

from __future__ import annotations

from collections.abc import Iterator

from ..claims import DISPATCHER, FAULT, RESET, SWITCH, TRUSTED_DISPATCHER
from ..findings import REGENERATE, Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "vector",
    Severity.ERROR,
    "Every vector leads to a trusted entry, and every handler is a function that may be called.",
    REGENERATE,
)

_FIRST_IRQ = 16

# A dispatcher relies on PRIMASK, which holds back neither NMI nor HardFault.
_ENTRIES = {1: [RESET], 2: [FAULT], 3: [FAULT], 14: [SWITCH, FAULT]}
_OTHER_ENTRIES = [FAULT, DISPATCHER, TRUSTED_DISPATCHER]


def check(program: Program) -> Iterator[Finding]:
    image, claims, code = program.image, program.claims, program.code
    vectors = image.words(claims.vectors)
    for table in (claims.vectors, claims.handlers):
        # Untrusted code may enable any interrupt, and whatever follows a short table is then used.
        if table.size < 4 * (_FIRST_IRQ + claims.plan.irq_count):
            yield RULE.about(table.name, f"{table} has no entry for some interrupts")
    if claims.vectors.start != min((part.start for part in code.ranges), default=None):
        yield RULE.about(claims.vectors.name, f"{claims.vectors} is not first in flash")
    if vectors and not claims.protection.arena.holds(vectors[0] - 1):
        yield RULE.about("vector 0", "the initial SP lies outside the stack arena")

    for number, vector in enumerate(vectors[1:], 1):
        entries = [image.values.get(name) for name in _ENTRIES.get(number, _OTHER_ENTRIES)]
        # Taking a vector of 0 faults.
        if vector and not (vector in entries and code.is_trusted(vector)):
            message = f"vector {number} leads to {image.describe(vector & ~1)}, not to its entry"
            yield RULE.about(f"vector {number}", message)

    for number, entry in (*program.dispatched_by(RESET), *program.dispatched_by(DISPATCHER)):
        if code.is_trusted(entry) and entry not in claims.gates:
            message = f"handler {number}, {image.describe(entry)}, would run as untrusted code"
            yield RULE.about(f"vector {number}", message)
