"""Wrong usage and missing things get the documented status, a cause and a remedy."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path

import pytest

from firmware import ENVIRONMENT, kage, launcher


@pytest.mark.parametrize(
    "words",
    [
        "",
        "frobnicate",
        "build",
        "build . --compiler icc",
        "build . -O7",
        "new x --board nucleo",
        "plan . --format xml",
        "run . --gdb 70000",
    ],
)
def test_wrong_usage(words: str) -> None:
    result = kage(*words.split())
    assert result.status == 2
    assert result.errors.startswith("kage: error: ")
    assert "Usage: kage" in result.errors


@pytest.mark.parametrize("verb", ["plan", "enable", "disable", "build", "run", "report", "scan"])
@pytest.mark.parametrize("name", ["", "missing"])
def test_what_is_no_project_gets_one_line(verb: str, name: str, tmp_path: Path) -> None:
    result = kage(verb, tmp_path / name)
    assert result.status == 1
    assert len(result.errors.splitlines()) == 1
    assert str(tmp_path) in result.errors
    assert "Exception" not in result.errors
    assert list(tmp_path.iterdir()) == []


def test_new_keeps_out_of_a_used_folder(tmp_path: Path) -> None:
    (tmp_path / "notes.txt").write_text("mine")
    assert kage("new", tmp_path).status == 1
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_doctor_finds_every_tool() -> None:
    assert "missing" not in kage("doctor").check().output


@pytest.mark.parametrize(("tool", "status"), [("GCC", 1), ("PYTHON", 1), ("QEMU", 0)])
def test_doctor_names_what_is_missing(tool: str, status: int) -> None:
    result = kage("doctor", environment={**ENVIRONMENT, f"KAGE_{tool}": "/no/such/tool"})
    assert result.status == status
    assert f"missing {tool.lower()}" in result.output
    assert f"Correct KAGE_{tool}" in result.output


def test_a_program_that_cannot_start_is_named(tmp_path: Path) -> None:
    broken = tmp_path / "qemu"
    broken.write_text("#!/no/such/interpreter\n")
    broken.chmod(0o755)
    result = kage("doctor", environment={**ENVIRONMENT, "KAGE_QEMU": str(broken)})
    assert f"{broken} could not be started" in result.check().output


@pytest.mark.parametrize(
    "text", ["\ufeffgcc = /bin/echo \r\n#gcc=/bin/false\r\n", "gcc=/bin/false\n gcc=/bin/echo"]
)
def test_a_launcher_reads_local_settings_as_editors_save_them(text: str, tmp_path: Path) -> None:
    (tmp_path / "local.properties").write_bytes(text.encode())
    (tmp_path / "tools").mkdir()
    for name in ("kage-gcc", "find-tools.sh"):
        shutil.copy(launcher().with_name(name), tmp_path / "tools")
    assert subprocess.check_output([tmp_path / "tools/kage-gcc", "found"]) == b"found\n"
