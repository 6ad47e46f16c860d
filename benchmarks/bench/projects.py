"""Makes a suite into a `kage new` project, in each of the four builds."""

from __future__ import annotations

import json
import re
import shutil
from functools import cache
from pathlib import Path

from firmware import ROOT, Project, package

FOLDER = ROOT / "build" / "bench"
BUILDS = ("stock", "protector", "mpu", "kage")

_BENCHMARKS = ROOT / "benchmarks"
_KERNEL = "11.2.0"
_MAIN_STACK = 2048  # the linker script's _Min_Stack_Size
_COREMARK_STACKS = (3072, 1024, 1024, 1024)  # the suite's task and its workers

# `kage new` turns every hook and statistic on. These are off in a project fresh from CubeMX.
_CUBEMX_DEFAULTS = {
    "configCHECK_FOR_STACK_OVERFLOW": 0,
    "configGENERATE_RUN_TIME_STATS": 0,
    "configUSE_IDLE_HOOK": 0,
    "configUSE_TICK_HOOK": 0,
}


def coremark_sources() -> list[Path]:
    folder = package("coremark") / "eembc_coremark"
    return [*sorted(folder.glob("core_*.c")), folder / "coremark.h"]


def create(path: Path, suite: str) -> Project:
    shutil.rmtree(path, ignore_errors=True)
    sources = [_BENCHMARKS / "suites" / name for name in ("common", suite)]
    if suite == "coremark":
        sources += coremark_sources()
    project = Project.create(path, *sources, freertos=_KERNEL)
    project.configure(**_CUBEMX_DEFAULTS)
    return project


def image(suite: str, build: str, compiler: str, level: str) -> Path:
    return _project(suite, build).build(build == "kage", compiler, level).path


@cache
def _project(suite: str, build: str) -> Project:
    project = create(FOLDER / f"{suite}-{build}", suite)
    if build == "protector":
        _add_flag(project, "-fstack-protector-strong")
    elif build == "mpu":
        _use_mpu_port(project)
    elif build == "kage" and suite == "kernel":
        _move_dma_to_ram(project)
    elif build == "kage" and suite == "coremark":
        _fit_stacks(project)
    return project


def _add_flag(project: Project, flag: str) -> None:
    option = (
        r'<option id="\1.otherflags.\2" superClass="\1.otherflags" valueType="stringList">'
        f'<listOptionValue builtIn="false" value="{flag}"/></option>'
    )
    neighbour = r'<option id="([\w.]+\.c\.compiler\.option)\.debuglevel\.(\d+)"'
    text = (project.path / ".cproject").read_text()
    project.write(".cproject", re.sub(neighbour, rf"{option}\g<0>", text))


def _use_mpu_port(project: Project) -> None:
    ports = package(f"freertos-{_KERNEL}") / "portable"
    port = next(project.path.rglob("ARM_CM4F"))
    for source in (*(ports / "GCC" / "ARM_CM4_MPU").iterdir(), ports / "Common/mpu_wrappers_v2.c"):
        shutil.copyfile(source, port / source.name)
    project.configure(
        configUSE_MPU_WRAPPERS_V1=0,
        configPROTECTED_KERNEL_OBJECT_POOL_SIZE=16,
        configSYSTEM_CALL_STACK_SIZE=128,
        configENFORCE_SYSTEM_CALLS_FROM_KERNEL_ONLY=1,
        configALLOW_UNPRIVILEGED_CRITICAL_SECTIONS=0,
    )
    script = next(project.path.glob("*.ld"))
    sections = (_BENCHMARKS / "mpu" / "sections.ld").read_text()
    project.write(script.name, script.read_text().replace("  .text :", f"{sections}\n  .text :"))


def _fit_stacks(project: Project) -> None:
    """Keeps room only for the tasks that exist, and for a main stack as large as the stock one."""
    project.enable()
    plan = json.loads((project.path / "Kage/plan.json").read_text())
    starts = {part["name"]: part["start"] for part in plan["layout"]}
    reserve = starts["main stack"] - starts["stack arena"]
    project.enable(
        stackBudget=sum(size + reserve for size in _COREMARK_STACKS),
        maxTasks=len(_COREMARK_STACKS) + 2,  # with the idle and timer tasks
        mainStack=_MAIN_STACK,
    )


def _move_dma_to_ram(project: Project) -> None:
    """QEMU's DMA registers read as 0, so the policy gets the end of SRAM2 in their place."""
    family = json.loads((ROOT / "generator-templates/devices/stm32l4.json").read_text())
    chip = next(chip for chip in family["chips"] if "STM32L475VG" in chip["parts"])
    device = {"name": "STM32L475VG", **chip, **family["lines"][chip["line"]]}
    ranges = {it["range"]["name"]: it["range"] for it in device["ram"] + device["guards"]}
    ranges["SRAM2"]["size"] = "0x7c00"
    ranges["DMA1"]["start"] = "0x10007c00"
    (project.path / "Kage").mkdir()
    project.write("Kage/device.json", json.dumps(device))
    project.write("Kage/kage.properties", "")
    project.enable()
