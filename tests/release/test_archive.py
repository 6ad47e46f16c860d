"""The standalone archive does the main job for a plain user, who has neither a home nor pip."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from firmware import ROOT, Project, Result, launcher

NOBODY = 65534
IMAGE = "Kage-Release/my app.elf"


def as_user(*command: str | Path, **variables: str) -> Result:
    done = subprocess.run(
        command,
        cwd="/",
        env={"PATH": "/usr/bin:/bin", "HOME": "/nonexistent", **variables},
        user=NOBODY if os.geteuid() == 0 else None,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    return Result(done.returncode, done.stdout, done.stderr)


def build(kage: Path, project: Path, **variables: str) -> Result:
    return as_user("sh", kage, "build", project, "--config", "Kage-Release", **variables)


def flash(project: Path) -> bytes:
    raw = project / "flash.bin"
    subprocess.run(["arm-none-eabi-objcopy", "-Obinary", project / IMAGE, raw], check=True)
    return raw.read_bytes()


@pytest.fixture(scope="module")
def folder() -> Iterator[Path]:
    """Not pytest's own, which only its user can enter."""
    with tempfile.TemporaryDirectory(prefix="kage é, 'release' ") as name:
        Path(name).chmod(0o777)
        yield Path(name)


@pytest.fixture(scope="module")
def kage(folder: Path) -> Path:
    launcher()
    subprocess.run([ROOT / "tools/archive", folder / "kage.zip"], check=True)
    subprocess.run(["unzip", "-q", "kage.zip"], cwd=folder, check=True)
    return folder / "kage/bin/kage"


@pytest.fixture(scope="module")
def project(folder: Path, kage: Path) -> Path:
    project = folder / "my app"
    as_user("cp", "-R", Project.create(folder / "new" / project.name).path, project).check()
    as_user(kage, "enable", project).check()
    built = build(kage, project).check()
    assert "warning" not in built.errors
    return project


def test_the_image_runs_and_is_verified(kage: Path, project: Path) -> None:
    assert as_user(kage, "run", project / IMAGE).check().output.startswith("Hello from FreeRTOS")
    assert "Verified: 0 errors, 0 warnings" in as_user(kage, "scan", project / IMAGE).check().output


def test_a_moved_project_builds_the_same_firmware_with_its_own_tools(project: Path) -> None:
    moved = project.parent / "some where" / project.name
    as_user("mkdir", moved.parent).check()
    as_user("cp", "-R", project, moved).check()
    shutil.rmtree(moved / "Kage-Release")
    build(moved / "Kage/tools/kage", moved).check()
    assert flash(moved) == flash(project)


def test_a_second_link_gives_the_same_file(kage: Path, project: Path) -> None:
    first = (project / IMAGE).read_bytes()
    (project / IMAGE).unlink()
    build(kage, project, TZ="Asia/Tokyo", LANG="tr_TR.UTF-8").check()
    assert (project / IMAGE).read_bytes() == first


def test_without_python_a_link_stops_and_says_how_to_get_it(
    kage: Path, project: Path, folder: Path
) -> None:
    """The link is run as the IDE runs it, without `kage build`, which would look first."""
    tools = folder / "no python"
    tools.mkdir()
    for program in Path("/usr/bin").iterdir():
        if not program.name.startswith("python"):
            (tools / program.name).symlink_to(program)
    receipt = (project / f"{IMAGE}.receipt").read_text().splitlines()
    link = receipt[: receipt.index("-Wl,--end-group") + 1]
    failed = as_user("env", "-C", (project / IMAGE).parent, *link, PATH=str(tools))
    left = (project / IMAGE).exists()
    build(kage, project).check()
    assert failed.status != 0
    assert "Install Python 3.9 or later" in failed.errors
    assert not left


def test_the_archive_is_reproducible(kage: Path, folder: Path, tmp_path: Path) -> None:
    subprocess.run([ROOT / "tools/archive", tmp_path / "kage.zip"], check=True)
    assert (tmp_path / "kage.zip").read_bytes() == (folder / "kage.zip").read_bytes()
