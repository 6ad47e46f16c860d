"""Draws what Kage adds as bars, each against the paper's figure for the same row."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .table import Result

_KEYS = ("coremark-3", "switch", "exception", "response", "gate", "queue", "stream", "flash")
_COLOURS = {"clang": "#1f5fa8", "gcc": "#6fa8dc", "paper": "#b0b0b0"}
_LEFT, _FULL_BAR, _WIDTH = 290, 380, 740
_BAR, _GROUP, _TOP = 13, 52, 44


def render(results: Sequence[Result]) -> str:
    height = _TOP + _GROUP * len(_KEYS)
    groups = [[result for result in results if result["key"] == key] for key in _KEYS]
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}"'
        ' font-family="sans-serif" font-size="12">',
        _box(0, 0, _WIDTH, height, "white"),
        _text(10, 22, "Added to stock FreeRTOS: cycles or per cent"),
        *_legend(),
        *(line for n, group in enumerate(groups) for line in _bars(group, _TOP + _GROUP * n)),
        "</svg>",
    ]
    return "".join(f"{line}\n" for line in lines)


def _legend() -> Iterator[str]:
    for number, (name, colour) in enumerate(_COLOURS.items()):
        left = _LEFT + 150 * number
        yield _box(left, 11, _BAR, _BAR, colour)
        yield _text(left + 18, 22, "Published, on silicon" if name == "paper" else f"Kage, {name}")


def _bars(group: Sequence[Result], top: int) -> Iterator[str]:
    row = group[0]
    figures = {result["compiler"]: result["added"]["kage"][0] for result in group}
    figures["paper"] = row["paper"]
    yield _text(10, top + 2 * _BAR - 2, row["title"])
    for number, (name, figure) in enumerate(figures.items()):
        length, y = max(round(_FULL_BAR * figure / max(figures.values())), 0), top + _BAR * number
        yield _box(_LEFT, y, length, _BAR - 1, _COLOURS[name])
        label = f"{figure:.1f}%" if row["relative"] else f"{figure:,}"
        yield _text(_LEFT + length + 5, y + _BAR - 3, label)


def _box(x: int, y: int, width: int, height: int, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>'


def _text(x: int, y: int, text: str) -> str:
    return f'<text x="{x}" y="{y}">{text}</text>'
