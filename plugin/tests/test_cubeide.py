"""Installs the update site, and runs the tests of bundle/ inside the workbench.

docs/cubeide.md lists the environment variables.
"""

from __future__ import annotations

import os
import re
from pathlib import Path

import pytest
from workbench import Workbench, made

from firmware import ROOT, Project

STARTS = ["FirstStepsTest,DebugTest,LaunchesTest,FindingsTest,DialogsTest", "RestartTest"]


@pytest.fixture(scope="module")
def workbench(tmp_path_factory: pytest.TempPathFactory) -> Workbench:
    installed = Workbench.clean(tmp_path_factory.mktemp("cubeide") / "ide")
    installed.install(made("build/kage-update-site.zip"))
    return installed


def test_the_site_carries_the_whole_payload(workbench: Workbench) -> None:
    def files(root: Path) -> dict[Path, bytes]:
        paths = (path for path in root.rglob("*") if "__pycache__" not in path.parts)
        return {path.relative_to(root): path.read_bytes() for path in paths if path.is_file()}

    installed = next(workbench.home.glob("plugins/dev.kage.ide.core_*/payload"))
    assert files(installed) == files(ROOT / "build" / "payload")


def test_in_the_workbench(workbench: Workbench, tmp_path: Path) -> None:
    workbench.add_cdt_and_tests()
    workbench.add_st_tools()
    folder = tmp_path / "Mes créations"
    sample = Project.create(folder / "doorlock", ROOT / "samples" / "doorlock" / "app.c")
    output = ""
    for tests in STARTS:
        output += workbench.run(
            folder / "workspace",
            tests=tests,
            sample=sample.path,
            launches=os.environ.get("LAUNCHES") or workbench.home / "tests" / "launches",
            screenshots=os.environ.get("SCREENSHOTS", ""),
        )
    print(output)
    assert output.count("tests: finished") == len(STARTS)
    assert set(re.findall(r"^tests: ([A-Z]+) ", output, re.MULTILINE)) == {"SUCCESSFUL"}
    assert not re.search(r"^!ENTRY dev\.kage|^\tat dev\.kage", output, re.MULTILINE)
