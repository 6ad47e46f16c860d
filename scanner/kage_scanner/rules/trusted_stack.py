"""A gate checks for the plan's trustedStack bytes of room, so its calls must fit in them."""

from __future__ import annotations

from collections.abc import Iterator

from ..depth import RECURSION, trusted_graph
from ..findings import Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "trusted-stack",
    Severity.ERROR,
    "The call chains behind each gate fit the room that the gate checks for.",
    "Shrink the frames of the trusted sources or trace macros in the chain.",
)


def check(program: Program) -> Iterator[Finding]:
    room = program.claims.plan.trusted_stack
    graph = trusted_graph(program)
    for entry in program.claims.gates.keys() & program.trusted.keys():
        depth = graph.depth(entry)
        if RECURSION in depth.left_out:
            yield RULE.at(entry, "the code behind this gate is recursive")
        elif depth.bytes > room:
            chain = " > ".join(map(program.image.describe, depth.chain))
            yield RULE.at(entry, f"{chain} takes {depth.bytes} bytes of stack, and has {room}")
