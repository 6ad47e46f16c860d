"""Maps addresses to source lines. Line programs are slow to read, so each is read on demand."""

from __future__ import annotations

import posixpath
import re
from bisect import bisect_right
from functools import cached_property
from typing import Any

from .findings import SourceLine
from .image import Image
from .ranges import Range

# Folders that hold no code of the user's: CubeMX's, Kage's, and those of the toolchain's libraries.
_LIBRARY = re.compile(
    r"(^|/)(Drivers|Middlewares|Kage|newlib|libgloss|libgcc|libstdc\+\+-v3|compiler-rt)/"
)


class _Unit:
    def __init__(self, image: Image, unit: Any) -> None:
        self._image = image
        self._unit = unit
        attributes = unit.get_top_DIE().attributes
        name, self._folder = (
            _text(attributes[key].value) if key in attributes else ""
            for key in ("DW_AT_name", "DW_AT_comp_dir")
        )
        self.is_users = not _LIBRARY.search(_join(self._folder, name))

    def line_at(self, address: int) -> SourceLine | None:
        index = bisect_right(self._rows, (Range(address + 1, 0),)) - 1
        if index >= 0 and self._rows[index][0].holds(address):
            return self._rows[index][1]
        return None

    @cached_property
    def _rows(self) -> list[tuple[Range, SourceLine]]:
        program = self._unit.dwarfinfo.line_program_for_CU(self._unit)
        if program is None:
            return []
        files = self._files(program.header)
        states = [entry.state for entry in program.get_entries() if entry.state]
        # The linker leaves the rows of discarded functions near address 0.
        lowest = self._image.segments[0].start
        return sorted(
            (Range(row.address, after.address), SourceLine(files[row.file], row.line, row.column))
            for row, after in zip(states, states[1:])
            if not row.end_sequence and row.line and lowest <= row.address < after.address
        )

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
        self._recent: list[_Unit] = []

    def line_at(self, address: int, *, users_only: bool) -> SourceLine | None:
        try:
            for unit in (*self._recent, *self._units):
                if (unit.is_users or not users_only) and (line := unit.line_at(address)):
                    self._recent = [unit]
                    return line
        except Exception:  # pyelftools fails on damaged input with errors of any type
            self._recent, self._units = [], []
        return None

    @cached_property
    def _units(self) -> list[_Unit]:
        if not self._image.elf.has_dwarf_info(strict=True):
            return []
        dwarf = self._image.elf.get_dwarf_info(relocate_dwarf_sections=False, follow_links=False)
        return [_Unit(self._image, unit) for unit in dwarf.iter_CUs()]


def _text(path: bytes) -> str:
    return path.decode(errors="replace").replace("\\", "/")


def _join(*parts: str) -> str:
    """Joins paths from any system: the image may have been built on another."""
    drives = [index for index, part in enumerate(parts) if part[1:2] == ":"]
    return posixpath.normpath(posixpath.join(*parts[max(drives, default=0) :]))
