"""Copies a run's figures into the docs, between `<!-- bench:NAME -->` and `<!-- /bench -->`."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from firmware import COMPILERS, ROOT
from kage_scanner.image import load_image

from . import chart, gadgets, projects, table, timing
from .emulator import BenchmarkError
from .rows import ROWS
from .table import Result

_PAGES = ("README.md", "docs/performance.md", "docs/scanner.md")
_TABLES = {"programs": ("coremark", "workloads"), "kernel": ("kernel",), "memory": ("memory",)}


def tools() -> dict[str, str]:
    """The compilers' versions come from images that they built."""
    images = projects.FOLDER.glob("*-stock/Debug/*-O?.elf")
    comments = b"".join(load_image(it).elf.get_section_by_name(".comment").data() for it in images)
    banner = subprocess.check_output(["qemu-system-arm", "--version"])
    found = re.findall(r"(clang|GCC|QEMU)[^\0]*? (\d+\.\d+\.\d+)", (comments + banner).decode())
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "versions": ", ".join(sorted({" ".join(tool) for tool in found}, key=str.lower)),
        "machine": " ".join((f"{os.cpu_count()} cores", *(f"({it})" for it in processor[:1]))),
    }


def publish(results: Mapping[str, Any], root: Path = ROOT) -> None:
    """What the run didn't measure stays as it is."""
    sections = dict(_sections(results))
    for page in (root / name for name in _PAGES):
        text = re.sub(
            r"(<!-- bench:(\w+) -->\n)(.*?)(?=<!-- /bench -->)",
            lambda found: found[1] + sections.get(found[2], found[3]),
            page.read_text(encoding="utf-8"),
            flags=re.DOTALL,
        )
        page.write_text(text, encoding="utf-8")
    if results["rows"]:
        (root / "docs/performance.svg").write_text(chart.render(results["rows"]))


def _sections(results: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if rows := results["rows"]:
        complete = len(ROWS) * len(COMPILERS) * len(projects.BUILDS)
        if sum(len(row["values"]) for row in rows) < complete:
            raise BenchmarkError("the last run left out some rows or builds; run `make bench`")
        suites = {row.key: "memory" if row.unit == "bytes" else row.suite for row in ROWS}
        for name, wanted in _TABLES.items():
            chosen = [row for row in rows if suites[row["key"]] in wanted]
            yield name, f"\n{table.render(chosen)}\n"
        yield "headline", _headline(rows)
        yield "versions", f"The figures are for {results['tools']['versions']}.\n"
    if results["gadgets"]:
        yield "gadgets", f"\n{gadgets.render(results['gadgets'])}\n"
    if times := results["times"]:
        yield "times", f"\nOn {results['tools']['machine']}:\n\n{timing.render(times)}\n"


def _headline(rows: Sequence[Result]) -> str:
    def added(keys: str, form: str) -> str:
        figures = [row["added"]["kage"][0] for row in rows if re.fullmatch(keys, row["key"])]
        return " to ".join(dict.fromkeys(form.format(it) for it in (min(figures), max(figures))))

    return (
        f"Kage adds {added('coremark-.', '{:.1f}%')} to CoreMark, where the paper's prototype adds "
        f"5.2%, and {added('workloads-..', '{:.1f}%')} to code heavy in stores and calls.\n"
        f"A context switch takes {added('switch', '{}')} cycles more, and an interrupt starts "
        f"{added('response', '{}')} cycles later. Flash grows by {added('flash', '{:.0f}%')}.\n"
    )
