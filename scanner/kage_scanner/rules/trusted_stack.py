"""Each shadow stack has the plan's trustedStack bytes to spare, and trusted calls must fit."""

from __future__ import annotations

from collections.abc import Iterator

from ..claims import TRUSTED_DISPATCHER
from ..depth import RECURSION, trusted_graph
from ..findings import Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "trusted-stack",
    Severity.ERROR,
    "The call chains behind each gate and trusted handler fit the room that is kept for them.",
    "Shrink the frames of the trusted sources or trace macros in the chain.",
)


def check(program: Program) -> Iterator[Finding]:
    room = program.claims.plan.trusted_stack
    graph = trusted_graph(program)
    handlers = (entry for _, entry in program.dispatched_by(TRUSTED_DISPATCHER))
    for entry in {*program.claims.gates, *handlers} & program.trusted.keys():
        depth = graph.depth(entry)
        if RECURSION in depth.left_out:
            yield RULE.at(entry, "the code behind this entry is recursive")
        elif depth.bytes > room:
            chain = " > ".join(map(program.image.describe, depth.chain))
            yield RULE.at(entry, f"{chain} takes {depth.bytes} bytes of stack, and has {room}")
