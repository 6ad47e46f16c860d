"""How long builds and scans take, on projects that copies of CoreMark fill to a given size."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from firmware import ENVIRONMENT, Project, launcher
from kage_scanner.image import load_image

from . import projects
from .emulator import BenchmarkError

# These many copies give about 100 KB, 250 KB, 500 KB and 1 MB of hardened code.
COPIES = (14, 56, 126, 266)
HEADINGS = ("Step", "Code, KB", "Seconds", "CPU seconds", "Memory, MB", "Must", "Goal", "")

_REBUILD = "Rebuild after one edit"
_ALGORITHMS = ("core_list_join.c", "core_matrix.c", "core_state.c")
_DEFINITION = re.compile(r"^\w[^;(\n]*?(\w+)\([^;{]*\)\s*\{", re.MULTILINE)
_HEAD = '#include "main.h"\n#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"\n'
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


def _large_project(copies: int) -> Project:
    project = projects.create(projects.FOLDER / f"large-{copies}", "coremark")
    # A chip of the same family with 2 MB of flash. The image is never run.
    for pattern, old, new in (("*.ioc", "L475VG", "L4R5VI"), ("*.ld", "1024K", "2048K")):
        file = next(project.path.glob(pattern))
        file.write_text(file.read_text().replace(old, new))
    text = "".join((project.path / "Core/Src" / name).read_text() for name in _ALGORITHMS)
    # The header has no guard, so it may be included only once.
    head, header, rest = text.partition('#include "coremark.h"')
    text = head + header + rest.replace(header, "")
    for copy in range(copies):
        names = "".join(f"#define {name} {name}_{copy}\n" for name in _DEFINITION.findall(text))
        project.write(f"Core/Src/copy_{copy}.c", f"{_HEAD}{names}{text}{_KEEP}")
    project.enable()
    return project


def _time(arguments: Sequence[str | Path], environment: Mapping[str, str]) -> Usage:
    started = time.monotonic()
    command = [launcher(), *arguments]
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise BenchmarkError(f"`{' '.join(map(str, command))}` failed")
    seconds = time.monotonic() - started, usage.ru_utime + usage.ru_stime
    return Usage(round(seconds[0], 2), round(seconds[1], 2), usage.ru_maxrss >> 10)


def _build(project: Project, configuration: str, environment: Mapping[str, str]) -> Usage:
    return _time(
        ["build", project.path, "--config", configuration, "--compiler=gcc", "-O2"], environment
    )


def measure(copies: int) -> list[dict[str, Any]]:
    """Only the first build of a project may use the compiler cache, and it is not timed."""
    project = _large_project(copies)
    _build(project, "Kage-Debug", ENVIRONMENT)
    with (project.path / "Core/Src/copy_0.c").open("a") as source:
        source.write("int edited;\n")
    rebuild = _build(project, "Kage-Debug", {**ENVIRONMENT, "CCACHE_DISABLE": "1"})
    image = next(project.path.glob("Kage-Debug/*.elf"))
    symbols = load_image(image).values
    kilobytes = (symbols["__kage_handlers"] - symbols["__kage_vectors"]) >> 10
    scan = _time(["scan", image], os.environ)
    if copies != COPIES[0]:
        return [_result(_REBUILD, kilobytes, rebuild), _result("kage scan", kilobytes, scan)]
    shutil.rmtree(image.parent)
    stock, kage = (_build(project, name, os.environ) for name in ("Debug", "Kage-Debug"))
    limits = (round(factor * stock.seconds, 2) for factor in (1.3, 1.1))
    return [
        _result("Clean build, stock", kilobytes, stock),
        _result("Clean build, Kage", kilobytes, kage, *limits),
        _result(_REBUILD, kilobytes, rebuild, must=6, goal=2),
        _result("kage scan", kilobytes, scan, must=3),
    ]


def _result(
    step: str, kilobytes: int, usage: Usage, must: float | None = None, goal: float | None = None
) -> dict[str, Any]:
    holds = usage.seconds <= must if must else None
    limits = {"must": must, "goal": goal, "holds": holds}
    return {"step": step, "kilobytes": kilobytes, **usage._asdict(), **limits}


def cells(result: Mapping[str, Any]) -> list[str]:
    *figures, holds = result.values()
    return [*("" if it is None else str(it) for it in figures), "missed" if holds is False else ""]
