"""How long builds and scans take, on projects that copies of CoreMark fill to a given size."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from firmware import ENVIRONMENT, Project, launcher
from kage_scanner.image import load_image

from . import projects, table
from .emulator import BenchmarkError
from .table import Result

# These many copies give about 100 KB, 400 KB and 1 MB of hardened code.
_COPIES = (14, 100, 270)
_MAX_MEGABYTES = 1024
_UNCACHED = {**ENVIRONMENT, "CCACHE_DISABLE": "1"}
_HEADINGS = ("Step", "Code, KB", "Seconds", "CPU seconds", "Memory, MB", "Must", "Goal", "")

_ALGORITHMS = ("core_list_join.c", "core_matrix.c", "core_state.c")
_DEFINITION = re.compile(r"^\w[^;(\n]*?(\w+)\([^;{]*\)\s*\{", re.MULTILINE)
_KEEP = """
extern volatile ee_s32 seed1_volatile;
__attribute__((constructor)) static void keep(void) {
  core_results *results = (core_results *)seed1_volatile;
  if (results) {
    core_list_init(results->size, results->list, results->seed1);
    core_init_matrix(results->size, results->list, results->seed1, &results->mat);
    core_init_state(results->size, results->seed1, results->memblock[0]);
    core_bench_list(results, results->seed2);
  }
}
"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int  # of the largest process


def _large_project() -> Project:
    project = projects.create(projects.FOLDER / "large", "coremark")
    # A chip of the same family with 2 MB of flash. The image is never run.
    for pattern, old, new in (("*.ioc", "L475VG", "L4R5VI"), ("*.ld", "1024K", "2048K")):
        file = next(project.path.glob(pattern))
        file.write_text(file.read_text().replace(old, new))
    project.enable()
    return project


def _add_copies(project: Project, numbers: range) -> None:
    text = "".join((project.path / "Core/Src" / name).read_text() for name in _ALGORITHMS)
    # The header has no guard, so it may be included only once.
    head, header, rest = text.partition('#include "coremark.h"')
    text = head + header + rest.replace(header, "")
    for copy in numbers:
        names = "".join(f"#define {name} {name}_{copy}\n" for name in _DEFINITION.findall(text))
        project.write(f"Core/Src/copy_{copy}.c", f"{names}{text}{_KEEP}")


def _time(arguments: Sequence[str | Path], environment: Mapping[str, str]) -> Usage:
    started = time.monotonic()
    command = [launcher(), *arguments]
    log = projects.FOLDER / "timing.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise BenchmarkError(f"`{' '.join(map(str, command))}` failed; see {log}")
    seconds = time.monotonic() - started, usage.ru_utime + usage.ru_stime
    return Usage(round(seconds[0], 1), round(seconds[1], 1), usage.ru_maxrss >> 10)


def _build(project: Project, configuration: str, environment: Mapping[str, str]) -> Usage:
    return _time(
        ["build", project.path, "--config", configuration, "--compiler=gcc", "-O2"], environment
    )


def _clean_build(project: Project, configuration: str) -> Usage:
    shutil.rmtree(project.path / configuration, ignore_errors=True)
    return _build(project, configuration, _UNCACHED)


def _steps() -> Iterator[tuple[str, int, Usage, Sequence[float]]]:
    """Each step with the size of the code, its usage, and its limit and goal in seconds."""
    project = _large_project()
    for before, copies in zip((0, *_COPIES), _COPIES):
        _add_copies(project, range(before, copies))
        if copies == _COPIES[-1]:
            # Compiling this much takes minutes, so it uses the cache and is not timed.
            _build(project, "Kage-Debug", ENVIRONMENT)
            clean = {}
        else:
            clean = {name: _clean_build(project, name) for name in ("Debug", "Kage-Debug")}
        with (project.path / "Core/Src/copy_0.c").open("a") as source:
            source.write(f"int edit_{copies};\n")
        rebuild = _build(project, "Kage-Debug", _UNCACHED)
        image = next(project.path.glob("Kage-Debug/*.elf"))
        symbols = load_image(image).values
        kilobytes = (symbols["__kage_handlers"] - symbols["__kage_vectors"]) >> 10
        # The limits are for 100 KB, and may grow only in proportion.
        scale = kilobytes / 100 if before else 1
        yield "Rebuild after one edit", kilobytes, rebuild, (6 * scale, 2 * scale)
        yield "`kage scan`", kilobytes, _time(["scan", image], os.environ), (3 * scale,)
        for step, usage in zip(("Clean build, stock", "Clean build, Kage"), clean.values()):
            yield step, kilobytes, usage, ()


def measure(by_cpu_time: bool) -> list[Result]:
    results = []
    for step, kilobytes, usage, limits in sorted(_steps(), key=lambda step: step[0][0]):
        seconds = usage.cpu_seconds if by_cpu_time else usage.seconds
        if step == "Clean build, stock":
            stock = seconds
        elif step == "Clean build, Kage":
            limits = (1.3 * stock, 1.1 * stock)
        must, goal = (*(round(limit, 1) for limit in limits), None, None)[:2]
        results.append(
            {
                "step": step,
                "kilobytes": kilobytes,
                "seconds": None if by_cpu_time else usage.seconds,
                "cpuSeconds": usage.cpu_seconds,
                "megabytes": usage.megabytes,
                "must": must,
                "goal": goal,
                "holds": seconds <= must and usage.megabytes <= _MAX_MEGABYTES if must else None,
            }
        )
    return results


def render(results: Sequence[Result]) -> str:
    def cells(result: Result) -> list[str]:
        *figures, holds = result.values()
        verdict = "missed" if holds is False else ""
        return [*("" if it is None else str(it) for it in figures), verdict]

    return table.markdown([_HEADINGS, *map(cells, results)])
