"""Runs a DWARF line program. pyelftools keeps every step as an object, and is ten times slower."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from elftools.dwarf import constants as dw

# The start and end of some code, and its file's number, its line and its column.
Row = tuple[int, int, int, int, int]


def run(header: Mapping[str, Any], program: bytes) -> Iterator[Row]:
    opcode_base, line_base, line_range, step = (
        header[key]
        for key in ("opcode_base", "line_base", "line_range", "minimum_instruction_length")
    )
    stream = iter(program)
    address, file, line, column = 0, 1, 1, 0
    last = None
    for opcode in stream:
        ends = False
        if opcode >= opcode_base:
            address += (opcode - opcode_base) // line_range * step
            line += (opcode - opcode_base) % line_range + line_base
        elif opcode == 0:
            extended, *operand = (next(stream) for _ in range(_number(stream)))
            if extended == dw.DW_LNE_set_address:
                address = int.from_bytes(bytes(operand), "little")
            if not (ends := extended == dw.DW_LNE_end_sequence):
                continue
        elif opcode != dw.DW_LNS_copy:
            if opcode == dw.DW_LNS_set_column:
                column = _number(stream)
            elif opcode == dw.DW_LNS_advance_line:
                line += _number(stream, signed=True)
            elif opcode == dw.DW_LNS_advance_pc:
                address += _number(stream) * step
            elif opcode == dw.DW_LNS_const_add_pc:
                address += (255 - opcode_base) // line_range * step
            elif opcode == dw.DW_LNS_fixed_advance_pc:
                address += next(stream) | next(stream) << 8
            elif opcode == dw.DW_LNS_set_file:
                file = _number(stream)
            else:
                for _ in range(header["standard_opcode_lengths"][opcode - 1]):
                    _number(stream)
            continue
        if last and last[0] < address:
            yield last[0], address, last[1], last[2], last[3]
        last = address, file, line, column
        if ends:
            address, file, line, column, last = 0, 1, 1, 0, None


def _number(stream: Iterator[int], signed: bool = False) -> int:
    """Reads a LEB128."""
    value = shift = 0
    while (byte := next(stream)) & 0x80:
        value |= (byte & 0x7F) << shift
        shift += 7
    return value + ((byte - 0x80 if signed and byte & 0x40 else byte) << shift)
