"""kage build remakes what has changed, and no more."""

from __future__ import annotations

import os
import re
from pathlib import Path

import pytest

from firmware import Project, kage

APP = """#include "my greeting.h"
#include <stdio.h>
#include <stdlib.h>
void app_start(void) { puts(GREETING); exit(STATUS); }
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory: pytest.TempPathFactory) -> Project:
    project = Project.create(tmp_path_factory.mktemp("a $b, 'c' #d") / "Mon projét")
    project.write("Core/Src/app.c", APP)
    greet(project, "one")
    return project


def greet(project: Project, text: str, status: int = 0) -> Path:
    project.write("Core/Inc/my greeting.h", f'#define GREETING "{text}"\n#define STATUS {status}\n')
    return project.path / "Core/Inc/my greeting.h"


def remade(project: Project, *options: str) -> set[str]:
    commands = kage("build", project.path, "--verbose", *options).check().errors
    return {Path(name).name for name in re.findall(r" -o (.+?\.(?:o|elf))", commands)}


def test_only_what_depends_on_a_change_is_remade(project: Project) -> None:
    remade(project)
    assert remade(project) == set()
    greet(project, "two", status=3)
    assert remade(project) == {"app.o", "Mon projét.elf"}
    ran = kage("run", project.path)
    assert (ran.output, ran.status) == ("two\n", 3)


def test_an_older_file_that_is_put_back_counts_as_a_change(project: Project) -> None:
    remade(project)
    os.utime(greet(project, "old"), (1e9, 1e9))
    assert "app.o" in remade(project)


def test_the_linker_script_is_an_input(project: Project) -> None:
    remade(project)
    (project.path / "STM32L475VGTX_FLASH.ld").touch()
    assert remade(project) == {"Mon projét.elf"}


def test_an_override_lasts_for_one_build(project: Project) -> None:
    remade(project)
    assert "tasks.o" in remade(project, "-O2")
    object_time = (project.path / "Debug/Core/Src/app.o").stat().st_mtime
    assert object_time < (project.path / "Core/Src/app.c").stat().st_mtime, "the IDE would keep it"
    assert "tasks.o" in remade(project)


def test_the_users_own_steps_run_around_the_link(project: Project) -> None:
    settings = (project.path / ".cproject").read_text(encoding="utf-8")
    steps = 'prebuildStep="echo before" postbuildStep="ls *.elf &amp;&amp; echo after" '
    project.write(".cproject", settings.replace("cleanCommand=", steps + "cleanCommand="))
    greet(project, "steps")
    built = kage("build", project.path)
    project.write(".cproject", settings)
    assert built.check().errors.splitlines() == ["before", "Mon projét.elf", "after"]


def test_a_failed_build_leaves_no_image(project: Project) -> None:
    remade(project)
    project.write("Core/Inc/my greeting.h", "#error broken\n")
    failed = kage("build", project.path)
    greet(project, "one")
    assert failed.status == 1
    assert "#error broken" in failed.errors
    assert "has not been built" in kage("run", project.path).errors


def test_a_run_can_be_limited(project: Project) -> None:
    project.write("Core/Src/app.c", "void app_start(void) { for (;;) {} }\n")
    remade(project)
    project.write("Core/Src/app.c", APP)
    assert kage("run", project.path, "--timeout", "1").status == 124
