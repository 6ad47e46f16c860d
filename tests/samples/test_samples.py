"""The samples behave as stock on honest input, and the door lock can't be hijacked."""

from __future__ import annotations

import shutil
import subprocess
import sys
from collections.abc import Callable
from itertools import product

import pytest

from firmware import COMPILERS, LEVELS, ROOT, THOROUGH, VIOLATION_STATUS, Image, Project, Result

SAMPLES = ROOT / "samples"
OPEN = "THE DOOR IS OPEN"

BUILDS = product(COMPILERS, LEVELS) if THOROUGH else [("gcc", "0"), ("clang", "s"), ("gcc", "2")]


@pytest.fixture(scope="module")
def project(new_project: Callable[..., Project]) -> Project:
    return new_project()


def stock_and_protected(project: Project, sample: str, compiler: str, level: str) -> list[Image]:
    shutil.copy(SAMPLES / sample / "app.c", project.path / "Core" / "Src")
    return [project.build(protected, compiler, level) for protected in (False, True)]


def common_output(sample: str, images: list[Image]) -> str:
    typed = (SAMPLES / sample / "input.txt").read_text()
    stock, protected = (image.run(typed).check().output for image in images)
    assert protected == stock
    return stock


def attack(kind: str, image: Image) -> Result:
    exploit = SAMPLES / "doorlock" / "exploit.py"
    return image.run(subprocess.check_output([sys.executable, exploit, kind, image.path]))


def line_of(statement: str) -> int:
    return (SAMPLES / "doorlock" / "app.c").read_text().splitlines().index(statement) + 1


@pytest.mark.parametrize(("compiler", "level"), list(BUILDS))
def test_samples(project: Project, compiler: str, level: str) -> None:
    """One test for both, so that they share the objects of the HAL and the kernel."""
    thermostats = stock_and_protected(project, "thermostat", compiler, level)
    assert "after 40 min: 21.5 C, heater at 53%" in common_output("thermostat", thermostats)

    stock, protected = locks = stock_and_protected(project, "doorlock", compiler, level)
    assert common_output("doorlock", locks).endswith(f"called Front\nrefused\n{OPEN}\n")

    assert OPEN in attack("return", stock).output
    assert OPEN not in attack("return", protected).output

    assert OPEN in attack("call", stock).output
    stopped = attack("call", protected)
    assert (stopped.status, stopped.kind) == (VIOLATION_STATUS, "bad_call")
    assert 'task "console"' in stopped.violation
    assert f"app.c:{line_of('  door.on_rename(door.name);')})" in stopped.violation
    assert OPEN not in stopped.output
