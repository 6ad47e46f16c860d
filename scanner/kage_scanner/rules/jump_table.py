"""A dispatch reads only the entries of its own table, each of which the walk has followed."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import RELINK, Finding, Rule, Severity
from ..flow.program import Program

RULE = Rule(
    "jump-table",
    Severity.ERROR,
    "Every jump table lies in code, and its index is bounded.",
    RELINK,
)


def check(program: Program) -> Iterator[Finding]:
    code = program.code
    for trace in (*program.untrusted.values(), *program.trusted.values()):
        for address in trace.unbounded_tables:
            yield RULE.at(address, f"{code.text(address)} may read outside a constant table")
    for address, table in code.tables.items():
        if any(slot in code.instructions for slot in range(table.start, table.end, 2)):
            yield RULE.at(address, f"the bound of {code.text(address)} reaches past its table")
