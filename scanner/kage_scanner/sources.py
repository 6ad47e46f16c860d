"""Maps addresses to source lines. Those of libraries are read only if a finding needs them."""

from __future__ import annotations

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from . import line_program
from .findings import SourceLine
from .image import Image

_Row = tuple[int, int, str, int, int]

# Folders that hold no code of the user's: CubeMX's and Kage's, and the toolchain's.
_GENERATED = re.compile(r"(^|/)(Drivers|Middlewares|Kage)/")
_TOOLCHAIN = re.compile(r"(^|/)(newlib|libgloss|libgcc|libstdc\+\+-v3|compiler-rt)/")


class _Unit:
    def __init__(self, unit: Any) -> None:
        self._unit = unit
        attributes = unit.get_top_DIE().attributes
        name, self._folder = (
            _text(attributes[key].value) if key in attributes else ""
            for key in ("DW_AT_name", "DW_AT_comp_dir")
        )
        path = _join(self._folder, name)
        # The folders above the project may have any name.
        shared = posixpath.commonprefix([path.split("/"), self._folder.split("/")[:-1]])
        below = "/".join(path.split("/")[len(shared) :])
        self.is_users = not (_GENERATED.search(below) or _TOOLCHAIN.search(path))

    def rows(self, lowest: int) -> Iterator[_Row]:
        program = self._unit.dwarfinfo.line_program_for_CU(self._unit)
        if program is None:
            return
        files = self._files(program.header)
        program.stream.seek(program.program_start_offset)
        code = program.stream.read(program.program_end_offset - program.program_start_offset)
        for start, end, file, line, column in line_program.run(program.header, code):
            # The linker leaves the rows of discarded functions near address 0.
            if line and start >= lowest:
                yield start, end, files[file], line, column

    def _files(self, header: Any) -> list[str]:
        # Before version 5, both tables leave their entry 0 implicit.
        implicit = [""] if header["version"] < 5 else []
        folders = implicit + [_text(folder) for folder in header["include_directory"]]
        return implicit + [
            _join(self._folder, folders[entry.dir_index], _text(entry.name))
            for entry in header["file_entry"]
        ]


class Sources:
    """Missing or damaged debug information costs a finding its line, and nothing else."""

    def __init__(self, image: Image) -> None:
        self._image = image
        self._rows: dict[bool, list[_Row]] = {}

    def line_at(self, address: int, *, users_only: bool) -> SourceLine | None:
        for users in (True,) if users_only else (True, False):
            if users not in self._rows:
                self._rows[users] = self._read(users)
            rows = self._rows[users]
            index = bisect_left(rows, (address + 1,)) - 1
            if index >= 0 and address < rows[index][1]:
                return SourceLine(*rows[index][2:])
        return None

    def _read(self, users: bool) -> list[_Row]:
        try:
            lowest = self._image.segments[0].start
            units = (unit for unit in self._units if unit.is_users == users)
            return sorted(row for unit in units for row in unit.rows(lowest))
        except Exception:  # damaged input makes pyelftools fail with errors of any type
            return []

    @cached_property
    def _units(self) -> list[_Unit]:
        if not self._image.elf.has_dwarf_info(strict=True):
            return []
        dwarf = self._image.elf.get_dwarf_info(relocate_dwarf_sections=False, follow_links=False)
        return [_Unit(unit) for unit in dwarf.iter_CUs()]


def _text(path: bytes) -> str:
    return path.decode(errors="replace").replace("\\", "/")


def _join(*parts: str) -> str:
    """Joins paths from any system: the image may have been built on another."""
    drives = [index for index, part in enumerate(parts) if part[1:2] == ":"]
    return posixpath.normpath(posixpath.join(*parts[max(drives, default=0) :]))
