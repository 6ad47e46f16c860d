"""Undoes single pieces of hardening in an image. Sites come from objdump, not from the scanner."""

from __future__ import annotations

import re
import struct
import subprocess
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kage_scanner.image import Image
from kage_scanner.ranges import Range

NOP = (0xBF00,)
WIDE_NOP = (0xF3AF, 0x8000)


class Line(NamedTuple):
    address: int
    halfwords: tuple[int, ...]
    text: str


class Mutant(NamedTuple):
    address: int
    replacement: bytes
    original: str


def untrusted_code(image: Image) -> list[Line]:
    listing = subprocess.check_output(["arm-none-eabi-objdump", "-d", image.path], text=True)
    trusted = range(image.values["__kage_text_start"], image.values["__kage_text_end"])
    found = re.findall(r"^ (\w+):\t(\w{4}(?: \w{4})?) +\t([^@\n]*)", listing, re.MULTILINE)
    return [
        Line(int(at, 16), tuple(int(half, 16) for half in code.split()), " ".join(text.split()))
        for at, code, text in found
        if int(at, 16) not in trusted
    ]


def _matching(code: Sequence[Line], pattern: str) -> Iterator[Line]:
    return (line for line in code if re.fullmatch(pattern, line.text))


def _code(line: Line, *halfwords: int) -> Mutant:
    return Mutant(line.address, struct.pack(f"<{len(halfwords)}H", *halfwords), line.text)


def _dropped(line: Line) -> Mutant:
    return _code(line, *(NOP if len(line.halfwords) == 1 else WIDE_NOP))


def _word(address: int, value: int, what: str) -> Mutant:
    return Mutant(address, struct.pack("<I", value), what)


def stores(_: Image, code: Sequence[Line]) -> Iterator[Mutant]:
    """STRT becomes STR, and the LDRT before a STREX becomes LDR."""
    probes = [line for line, after in zip(code, code[1:]) if after.text.startswith("strex")]
    for line in (*_matching(code, r"str[bh]?t\w* .*"), *probes):
        first, second = line.halfwords
        yield _code(line, first | 0x80, second & 0xF0FF)


def shadows(_: Image, code: Sequence[Line]) -> Iterator[Mutant]:
    """The shadow's address becomes SP's, or an access to the return slot goes astray."""
    for index, line in enumerate(code):
        if found := re.fullmatch(r"sub\w*\.w (\w+), sp, #268435456", line.text):
            yield _code(line, 0xF20D, line.halfwords[1] & 0xF00)
            slot = rf"(ld|st)r\w*(\.w)? (lr|pc), \[{found[1]}(, #\d+)?\]"
            for access in list(_matching(code[index : index + 6], slot))[:1]:
                first, second = access.halfwords
                yield _code(access, first & 0xFFF0 | 13, second)
                yield _code(access, first, second + 4)


def labels(_: Image, code: Sequence[Line]) -> Iterator[Mutant]:
    """A check loses its comparison or its verdict, or reads another word."""
    for line in _matching(code, r"bl\w* \w+ <__kage_bad_call>"):
        yield _dropped(line)
    for line in _matching(code, r"cmp\w*\.w \w+, #3739147998"):
        yield _dropped(line)
        yield _code(line, line.halfwords[0], line.halfwords[1] ^ 1)
    for line in _matching(code, r"ldr\w*\.w \w+, \[\w+, #-5\]"):
        yield _code(line, line.halfwords[0], line.halfwords[1] + 4)


def tables(_: Image, code: Sequence[Line]) -> Iterator[Mutant]:
    """A table's bound grows, or is dropped."""
    for index, line in enumerate(code):
        if found := re.match(r"(tb[bh] \[pc|ldr.w pc, \[\w+), ([a-z]\w+)", line.text):
            bound = list(_matching(code[index - 8 : index], rf"cmp(\.w)? {found[2]}, #\d+"))[-1]
            *rest, last = bound.halfwords
            yield _dropped(bound)
            yield from (_code(bound, *rest, last + more) for more in (1, 2, 16))


def stack(_: Image, code: Sequence[Line]) -> Iterator[Mutant]:
    """A check of SP is dropped, or a frame outgrows its probes or its epilogue."""
    for line in _matching(code, r"bl \w+ <__kage_stack_(check|move)>"):
        yield _dropped(line)
    for line in _matching(code, r"add sp, #\d+"):
        yield _code(line, line.halfwords[0] + 1)


def gates(image: Image, code: Sequence[Line]) -> Iterator[Mutant]:
    """A call of a gate lands one instruction further on."""
    trusted = range(image.values["__kage_text_start"], image.values["__kage_text_end"])
    for line in _matching(code, r"(bl|b\.w) \w+ <\w+>"):
        first, second = line.halfwords
        if int(line.text.split()[1], 16) in trusted and second & 0x7FF < 0x7FE:
            yield _code(line, first, second + 2)


def vectors(image: Image, _: Sequence[Line]) -> Iterator[Mutant]:
    """A vector leads straight to the project's handler, or to trusted code that is no entry."""
    values = image.values
    handlers = image.words(Range(values["__kage_handlers"], values["__kage_handlers_end"]))
    for number, handler in enumerate(handlers):
        for target in (handler, values["kage_call"]) if number and handler else ():
            yield _word(values["__kage_vectors"] + 4 * number, target, f"vector {number}")


def mpu(image: Image, _: Sequence[Line]) -> Iterator[Mutant]:
    """One bit flips in a region's address, number, size, sub-regions, permissions or enable."""
    start = image.values["__kage_mpu_table"]
    for index, word in enumerate(image.words(Range(start, image.values["__kage_mpu_table_end"]))):
        bits = (*range(6), *range(8, 16), 24, 25, 26, 28) if index % 2 else range(32)
        name = f"region {index // 2}'s {'RASR' if index % 2 else 'RBAR'}"
        yield from (_word(start + 4 * index, word ^ 1 << bit, f"{name}, bit {bit}") for bit in bits)


Mutator = Callable[[Image, Sequence[Line]], Iterator[Mutant]]
MUTATORS: list[Mutator] = [stores, shadows, labels, tables, stack, gates, vectors, mpu]
