"""Parses capstone's text for registers, numbers and addressing modes."""

from __future__ import annotations

import re

from .instruction import SP, Memory

REGISTERS = {
    name: index
    for index, name in enumerate(
        [
            "r0",
            "r1",
            "r2",
            "r3",
            "r4",
            "r5",
            "r6",
            "r7",
            "r8",
            "sb",
            "sl",
            "fp",
            "ip",
            "sp",
            "lr",
            "pc",
        ]
    )
}

_ADDRESS = re.compile(
    r"(?P<data>.*), \[(?P<base>\w+)(, (?P<offset>#[-\w]+)|, (?P<index>\w+)(, lsl #(?P<shift>\d))?)?"
    r"\](?P<pre>!)?(, (?P<post>#[-\w]+))?"
)
_WIDTHS = {"b": 1, "h": 2, "": 4, "d": 8}


def number(text: str) -> int:
    """Reads an immediate as a signed 32-bit number."""
    return signed(int(text[1:], 0))


def signed(value: int) -> int:
    return (value + 0x80000000 & 0xFFFFFFFF) - 0x80000000


def parse_single(mnemonic: re.Match[str], text: str) -> tuple[Memory, tuple[int, ...]]:
    """Returns the access of an LDR or STR, and the status register if it is a STREX."""
    direction, exclusive, extends, width, unprivileged, floating = mnemonic.groups()
    address = _ADDRESS.fullmatch(text)
    assert address, text
    data = address["data"].split(", ")
    registers = () if floating else tuple(REGISTERS[name] for name in data)
    statuses = int(direction == "st" and bool(exclusive))
    offset = number(address["offset"] or "#0")
    memory = Memory(
        base=REGISTERS[address["base"]],
        offset=offset,
        size=_bytes_in(data) if floating else _WIDTHS[width],
        registers=registers[statuses:],
        index_register=REGISTERS[address["index"]] if address["index"] else None,
        shift=int(address["shift"] or 0),
        writeback=offset if address["pre"] else number(address["post"] or "#0"),
        signed=bool(extends),
        unprivileged=bool(unprivileged),
        exclusive=bool(exclusive),
    )
    return memory, registers[:statuses]


def parse_list(mnemonic: str, text: str) -> Memory:
    """Returns the access of an LDM, STM, PUSH or POP, or of its floating-point twin."""
    head, _, body = text.partition("{")
    names = body.rstrip("}").split(", ")
    size = _bytes_in(names)
    step = -size if mnemonic.endswith(("push", "db")) else size
    return Memory(
        base=REGISTERS[head.rstrip("!, ")] if head else SP,
        offset=min(step, 0),
        size=size,
        registers=tuple(REGISTERS[name] for name in names if name in REGISTERS),
        writeback=step if "!" in head or not head else 0,
    )


def _bytes_in(registers: list[str]) -> int:
    return sum(8 if name.startswith("d") else 4 for name in registers)
