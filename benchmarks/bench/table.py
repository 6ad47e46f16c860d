"""Turns rows into results, which are plain JSON, and results into a table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from .profile import hardener_share
from .rows import Row

Result = dict[str, Any]

_HEADINGS = (
    *("Added to stock", "Stock", "Stack protector", "FreeRTOS-MPU", "Kage", "Pessimistic"),
    *("Instructions", "Hardener's share", "Paper", "Must", "Goal", ""),
)


def result(row: Row, compiler: str, builds: Sequence[str]) -> Result:
    values = {build: row.values(compiler, build) for build in builds}
    added = {
        build: [
            round(100 * (value / stock - 1), 2) if row.relative else value - stock
            for value, stock in zip(figures, values["stock"])
        ]
        for build, figures in values.items()
        if build != "stock"
    }
    protected = "kage" in builds
    shared = protected and row.relative and row.cases
    return {
        **{key: getattr(row, key) for key in ("key", "title", "unit", "relative")},
        **{key: getattr(row, key) for key in ("paper", "must", "goal")},
        "compiler": compiler,
        "values": values,
        "added": added,
        "hardenerShare": round(hardener_share(row, compiler), 2) if shared else None,
        "holds": added["kage"][0] <= row.must if protected and row.must else None,
    }


def render(results: Sequence[Result]) -> str:
    """One line for each row. A cell has each compiler's figure, unless they are all the same."""
    lines: list[Sequence[str]] = [_HEADINGS]
    for _, of_row in groupby(results, key=lambda result: result["key"]):
        *columns, verdicts = zip(*map(_cells, of_row))
        lines.append((*(" / ".join(dict.fromkeys(column)) for column in columns), max(verdicts)))
    return markdown(lines)


def _cells(result: Result) -> list[str]:
    def figure(value: float | None, sign: str = "") -> str:
        if value is None:
            return ""
        return f"{round(value, 1) + 0:{sign}.1f}%" if result["relative"] else f"{value:{sign},}"

    def added(build: str, column: int = 0) -> str:
        return "".join(figure(it, "+") for it in result["added"].get(build, [])[column:][:1])

    share = result["hardenerShare"]
    return [
        *(result["title"], f"{result['values']['stock'][0]:,}"),
        *(added("protector"), added("mpu"), added("kage"), added("kage", 1), added("kage", 2)),
        "" if share is None else f"{share:.0%}",
        *(figure(result[key]) for key in ("paper", "must", "goal")),
        "missed" if result["holds"] is False else "",
    ]


def markdown(lines: Sequence[Sequence[str]]) -> str:
    """The first line holds the headings. Columns with no figure are left out."""
    columns = [column for column in zip(*lines) if any(column[1:])]
    padded = []
    for number, column in enumerate(columns):
        width = max(3, *map(len, column))
        heading, *rest = (cell.rjust(width) if number else cell.ljust(width) for cell in column)
        padded.append([heading, "-" * (width - 1) + (":" if number else "-"), *rest])
    return "".join(f"| {' | '.join(line)} |\n" for line in zip(*padded))
