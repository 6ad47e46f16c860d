"""Reads a linked ELF file into the bytes that get flashed and the names of their parts."""

from __future__ import annotations

import io
import struct
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from elftools.elf.constants import P_FLAGS, SH_FLAGS
from elftools.elf.elffile import ELFFile

from .errors import UnusableInputError
from .ranges import Range

MAX_FILE_BYTES = 256 << 20
MANIFEST_SECTION = ".kage.manifest"

_SYMBOL = struct.Struct("<IIIBxH")
_STT_FUNC = 2
_STT_SECTION = 3


class Segment(NamedTuple):
    """Bytes at the address where the programmer writes them."""

    start: int
    data: bytes
    executable: bool

    @property
    def range(self) -> Range:
        return Range(self.start, self.start + len(self.data))


class Symbol(NamedTuple):
    name: str
    value: int
    size: int
    is_function: bool

    @property
    def start(self) -> int:
        """A function's address without its Thumb bit."""
        return self.value & ~1


@dataclass(frozen=True)
class Image:
    path: Path
    elf: ELFFile
    segments: list[Segment]
    read_only_sections: list[Range]
    symbols: list[Symbol]
    manifest: bytes | None

    def read(self, address: int, size: int) -> bytes:
        """Returns up to `size` bytes: fewer where the image ends."""
        for start, data, _ in self.segments:
            if 0 <= address - start < len(data):
                found = data[address - start : address - start + size]
                missing = size - len(found)
                return found + self.read(address + len(found), missing) if missing else found
        return b""

    def words(self, table: Range) -> list[int]:
        data = self.read(table.start, table.size)
        return list(struct.unpack_from(f"<{len(data) // 4}I", data))

    @cached_property
    def values(self) -> dict[str, int]:
        """Each symbol's value. Global symbols come last in ELF, so they win."""
        return {symbol.name: symbol.value for symbol in self.symbols}

    @cached_property
    def functions(self) -> dict[int, list[Symbol]]:
        """The function symbols at each address."""
        found: dict[int, list[Symbol]] = {}
        for symbol in self.symbols:
            if symbol.is_function:
                found.setdefault(symbol.start, []).append(symbol)
        return found

    @cached_property
    def _function_starts(self) -> list[int]:
        return sorted(self.functions)

    def function_at(self, address: int) -> Symbol | None:
        """Finds the function that holds `address`. One with no size ends at the next."""
        index = bisect_right(self._function_starts, address) - 1
        if index < 0:
            return None
        start = self._function_starts[index]
        symbol = max(self.functions[start], key=lambda alias: alias.size)
        return symbol if not symbol.size or address < start + symbol.size else None

    def describe(self, address: int) -> str:
        function = self.function_at(address)
        if function is None:
            return f"0x{address:08x}"
        offset = address - function.start
        return f"{function.name}+0x{offset:x}" if offset else function.name


def load_image(path: Path) -> Image:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UnusableInputError(f"the file is larger than {MAX_FILE_BYTES >> 20} MB, the limit")
    content = path.read_bytes()
    if not content.startswith(b"\x7fELF"):
        raise UnusableInputError("not an ELF file; scan the .elf that the linker wrote")
    try:
        return _parse(path, ELFFile(io.BytesIO(content)), len(content))
    except UnusableInputError:
        raise
    except Exception as error:  # pyelftools fails on damaged input with errors of any type
        raise UnusableInputError("the ELF file is truncated or damaged; link it again") from error


def _parse(path: Path, elf: ELFFile, file_size: int) -> Image:
    if elf["e_machine"] != "EM_ARM" or elf.elfclass != 32 or not elf.little_endian:
        raise UnusableInputError("not a little-endian 32-bit Arm image; scan Cortex-M firmware")
    if elf["e_type"] != "ET_EXEC":
        raise UnusableInputError("not a linked image; scan the .elf that the linker wrote")
    if elf["e_shoff"] + elf["e_shnum"] * elf["e_shentsize"] > file_size:
        raise ValueError("the section table lies past the end")
    manifest = elf.get_section_by_name(MANIFEST_SECTION)
    read_only = [
        Range(section["sh_addr"], section["sh_addr"] + section["sh_size"], section.name)
        for section in elf.iter_sections()
        if section["sh_flags"] & (SH_FLAGS.SHF_ALLOC | SH_FLAGS.SHF_WRITE) == SH_FLAGS.SHF_ALLOC
    ]
    return Image(
        path, elf, _segments(elf), read_only, _symbols(elf), manifest.data() if manifest else None
    )


def _segments(elf: ELFFile) -> list[Segment]:
    segments: list[Segment] = []
    for header in sorted(elf.iter_segments("PT_LOAD"), key=lambda header: header["p_paddr"]):
        segment = Segment(header["p_paddr"], header.data(), bool(header["p_flags"] & P_FLAGS.PF_X))
        if len(segment.data) != header["p_filesz"]:
            raise ValueError("a segment lies past the end")
        if segments and segments[-1].range.overlaps(segment.range):
            raise ValueError("two segments overlap")
        if segment.data:
            segments.append(segment)
    return segments


def _symbols(elf: ELFFile) -> list[Symbol]:
    """Unpacks the table in one go: pyelftools' own iterator takes 100 times as long."""
    table = next(elf.iter_sections("SHT_SYMTAB"), None)
    if table is None:
        raise UnusableInputError("the image is stripped; scan it before its symbols are removed")
    names = table.stringtable.data()
    return [
        Symbol(
            names[name : names.index(0, name)].decode(errors="replace"),
            value,
            size,
            info & 15 == _STT_FUNC,
        )
        for name, value, size, info, section in _SYMBOL.iter_unpack(table.data())
        if section and info & 15 < _STT_SECTION
    ]
