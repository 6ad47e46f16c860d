"""Source lines, which the scanner decodes itself, and whose code they are."""

from __future__ import annotations

import subprocess
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile

from firmware import ROOT
from kage_scanner.image import load_image
from kage_scanner.sources import Sources

COMPILERS = ["arm-none-eabi-gcc", "clang-19 --target=arm-none-eabi -isystem /usr/include/newlib"]


def link(folder: Path, *compile_command: str | Path) -> Sources:
    subprocess.run([*compile_command, "-c", "-o", "a.o"], cwd=folder, check=True)
    command = ["arm-none-eabi-ld", "-e0", "-Ttext=8000", "--unresolved-symbols=ignore-all", "a.o"]
    subprocess.run(command, cwd=folder, check=True)
    return Sources(load_image(folder / "a.out"))


@pytest.mark.parametrize(("folder", "is_users"), [("Core", True), ("Drivers", False)])
def test_folders_above_the_project_dont_count(folder: str, is_users: bool, tmp_path: Path) -> None:
    project = tmp_path / "Kage" / "project"
    for name in (folder, "Debug"):
        (project / name).mkdir(parents=True)
    (project / folder / "a.c").write_text("void f(void) {}")
    sources = link(project / "Debug", COMPILERS[0], "-g", f"../{folder}/a.c")
    assert sources.line_at(0x8000, users_only=False)
    assert bool(sources.line_at(0x8000, users_only=True)) == is_users


@pytest.mark.parametrize("version", [4, 5])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_every_row_has_pyelftools_line(compiler: str, version: int, tmp_path: Path) -> None:
    source = ROOT / "benchmarks/suites/workloads/sort.c"
    flags = [f"-gdwarf-{version}", "-O2", "-mcpu=cortex-m4", "-ffunction-sections"]
    sources = link(tmp_path, *compiler.split(), *flags, source)
    dwarf = ELFFile.load_from_path(tmp_path / "a.out").get_dwarf_info()
    entries = dwarf.line_program_for_CU(next(dwarf.iter_CUs())).get_entries()
    states = [entry.state for entry in entries if entry.state]
    expected = {
        address: (row.line, row.column) if row.line else None
        for row, after in zip(states, states[1:])
        if not row.end_sequence
        for address in range(row.address, after.address)
    }
    assert len(expected) > 200
    found = {at: sources.line_at(at, users_only=False) for at in expected}
    assert {at: line and line[1:] for at, line in found.items()} == expected
    files = {line.file for line in found.values() if line}
    assert files == {str(source), str(source.with_name("workloads.h"))}
