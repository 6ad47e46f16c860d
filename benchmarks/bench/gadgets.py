"""The scanner's gadget counts for CoreMark, beside those of the paper's Table 7."""

from __future__ import annotations

from collections.abc import Sequence

from kage_scanner.gadgets import COLUMNS
from kage_scanner.scan import scan

from . import table
from .measure import Variant, measure
from .table import Result

_BUILDS = {"stock": "Stock", "kage": "Kage"}
_PAPER = [
    {"image": name, **dict(zip(("found", "reachable", "privilegedStore", "stitchable"), counts))}
    for name, *counts in (("Paper, stock", 2276, 2276, 1031, 1908), ("Paper, Kage", 1605, 27, 0, 0))
]


def measure_counts(compilers: Sequence[str]) -> list[Result]:
    return [
        {"image": f"{name}, {compiler}", **_counts(Variant("coremark", "3", compiler, build))}
        for build, name in _BUILDS.items()
        for compiler in compilers
    ]


def _counts(variant: Variant) -> dict[str, int]:
    return scan(measure(variant).image.path).gadgets.counts()


def render(results: Sequence[Result]) -> str:
    lines = [
        [result["image"], *(f"{result[key]:,}" if key in result else "" for key in COLUMNS)]
        for result in ((*results, *_PAPER) if results else ())
    ]
    return table.markdown([["Gadgets", *COLUMNS.values()], *lines])
