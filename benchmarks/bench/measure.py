"""Builds and runs one variant of a suite, and keeps what it cost."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

from elftools.elf.constants import SH_FLAGS

from firmware import launcher
from kage_scanner.image import Image, load_image

from . import emulator, projects, trace
from .emulator import BenchmarkError
from .trace import Cost, Scale

_COREMARK_RUNS = 3


class Variant(NamedTuple):
    suite: str
    level: str
    compiler: str
    build: str


class Case(NamedTuple):
    cost: Cost
    profile: dict[int, Cost]  # by address, in the order of first execution


class Measurement(NamedTuple):
    image: Image
    cases: dict[str, Case]
    console: str
    all_masked: int  # the longest stretch under PRIMASK or FAULTMASK
    any_masked: int  # the same, with BASEPRI too

    @property
    def results(self) -> list[str]:
        return re.findall(r"^result .*$", self.console, re.MULTILINE)

    @property
    def unused_heap(self) -> int:
        return int(re.findall(r"^unused heap (\d+)$", self.console, re.MULTILINE)[0])

    def section_bytes(self, in_flash: bool) -> dict[str, int]:
        """The size of each section in flash, where initial values lie too, or else in RAM."""
        return {
            section.name: section["sh_size"]
            for section in self.image.elf.iter_sections()
            if section["sh_flags"] & SH_FLAGS.SHF_ALLOC
            and (
                section["sh_type"] != "SHT_NOBITS"
                if in_flash
                else section["sh_addr"] >> 24 != trace.FLASH >> 24
            )
        }


def measure_all(variants: Iterable[Variant]) -> None:
    """Measures ahead on every core. The variants of one project take turns in its folder."""
    by_project: dict[tuple[str, str], list[Variant]] = {}
    for variant in dict.fromkeys(variants):
        by_project.setdefault((variant.suite, variant.build), []).append(variant)
    launcher(), emulator.plugin(), projects.coremark_sources()  # which all threads need
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda group: [*map(_run, group)], by_project.values()))


def measure(variant: Variant) -> Measurement:
    found, stock = _run(variant), _run(variant._replace(build="stock"))
    if found.results != stock.results:
        raise BenchmarkError(f"{found.image.path} computes other results than the stock build")
    return found


@cache
def _run(variant: Variant) -> Measurement:
    suite, level, compiler, build = variant
    image = load_image(projects.image(suite, build, compiler, level))
    console, cases = emulator.run(image)
    if suite == "coremark" and console.count("Correct operation validated") != _COREMARK_RUNS:
        raise BenchmarkError(f"CoreMark's results are wrong in {image.path}:\n{console}")

    scale = Scale(image)
    short = [spans[-1] for spans in cases.values()] if suite == "kernel" else []
    masked = (
        max((scale.longest_masked(span, masks) for span in short), default=0)
        for masks in (trace.ALL_MASKED, trace.ALL_MASKED | trace.PRIORITY_MASKED)
    )
    medians = {name: _median(scale, spans) for name, spans in cases.items()}
    if empty := medians.get("empty"):
        medians = {
            name: case._replace(cost=case.cost.plus(empty.cost, -1))
            for name, case in medians.items()
        }
    return Measurement(image, medians, console, *masked)


def _median(scale: Scale, spans: Sequence[Sequence[int]]) -> Case:
    profiles = [scale.profile(span) for span in spans]
    cases = [Case(Cost(*map(sum, zip(*profile.values()))), profile) for profile in profiles]
    return sorted(cases, key=lambda case: case.cost)[len(cases) // 2]
