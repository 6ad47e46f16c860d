"""The port compiles cleanly with the kernel's options off, and refuses what it can't protect."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
from kernel_projects import HERE

from firmware import Project, package

PORT = Path("Kage/middleware/freertos")
SCHEDULER = PORT / "trusted" / "kage_scheduler.c"

# What every FreeRTOSConfig.h must say.
REQUIRED = [
    "configCPU_CLOCK_HZ=80000000",
    "configMAX_PRIORITIES=4",
    "configMAX_SYSCALL_INTERRUPT_PRIORITY=80",
    "configMINIMAL_STACK_SIZE=128",
    "configTICK_RATE_HZ=1000",
    "configUSE_IDLE_HOOK=0",
    "configUSE_TICK_HOOK=0",
]
PLAIN = ["configUSE_PREEMPTION=1", "configUSE_16_BIT_TICKS=0"]
SMALLEST = [
    "configUSE_PREEMPTION=0",
    "configUSE_16_BIT_TICKS=1",
    "configUSE_TASK_NOTIFICATIONS=0",
    "configSUPPORT_DYNAMIC_ALLOCATION=0",
    "configSUPPORT_STATIC_ALLOCATION=1",
]
TRUSTED_TRACE = [*PLAIN, "configKAGE_TRUST_TRACE_MACROS=1", "traceTASK_CREATE(task)=(void)task"]


@pytest.fixture(scope="module")
def project(new_project: Callable[..., Project]) -> Project:
    project = new_project()
    project.enable()
    project.write("Core/Inc/FreeRTOSConfig.h", "")
    return project


def complaints(project: Project, macros: list[str], *sources: Path, kernel: str = "11.2.0") -> str:
    folders = ["Kage", "Kage/middleware/core", PORT / "include", "Core/Inc"]
    folders.append(package(f"freertos-{kernel}") / "include")
    command = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-fsyntax-only", "-Wall", *map(str, sources)]
    command += [*(f"-I{it}" for it in folders), *(f"-D{it}" for it in REQUIRED + macros)]
    done = subprocess.run(command, cwd=project.path, capture_output=True, text=True, check=False)
    return done.stderr


@pytest.mark.parametrize("kernel", ["11.2.0", "10.1.1"])
@pytest.mark.parametrize("macros", [SMALLEST, TRUSTED_TRACE], ids=["smallest", "trusted-trace"])
def test_port_compiles(project: Project, macros: list[str], kernel: str) -> None:
    sources = (project.path / PORT).rglob("*.c")
    assert complaints(project, macros, *sources, kernel=kernel) == ""


@pytest.mark.parametrize(
    ("macro", "message"),
    [
        ("traceTASK_CREATE(task)=count++", "configKAGE_TRUST_TRACE_MACROS"),
        ("traceENTER_vTaskSuspend(task)=count++", "traceENTER_vTaskSuspend"),
        ("traceENTER_vTaskPrioritySet(task,to)=count++", "configKAGE_TRUST_TRACE_MACROS"),
        ("configUSE_CO_ROUTINES=1", "Kage doesn't support co-routines"),
        ("configNUMBER_OF_CORES=2", "Kage runs on one core"),
    ],
)
def test_configuration_is_refused(project: Project, macro: str, message: str) -> None:
    assert re.search(f"error: .*{message}", complaints(project, [*PLAIN, macro], SCHEDULER))


def test_gate_with_a_large_result_is_refused(project: Project) -> None:
    source = HERE / "mistakes" / "large_result.c"
    assert re.search("error: .*kage_copy_out", complaints(project, PLAIN, source))
