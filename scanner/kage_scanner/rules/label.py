"""G2: the label marks the untrusted functions whose address is taken, and nothing else."""

from __future__ import annotations

import struct
from collections.abc import Iterator

from ..findings import RELINK, Finding, Rule, Severity
from ..flow.program import Program
from ..image import Image
from ..ranges import Range, subtract

RULE = Rule(
    "label",
    Severity.ERROR,
    "The label stands only before address-taken untrusted functions.",
    RELINK,
)


def check(program: Program) -> Iterator[Finding]:
    image = program.image
    taken = _taken_addresses(program) | _personality_routines(program.image)
    for entry in (label + 4 for label in program.labels):
        if program.code.is_trusted(entry):
            yield RULE.at(entry, "the label stands before trusted code")
        elif entry not in image.functions:
            yield RULE.at(entry, "the label stands before something that is no function's start")
        elif entry | 1 not in taken and not _is_half_loaded(program, entry | 1):
            yield RULE.at(entry, "the label stands before a function whose address is never taken")


def _taken_addresses(program: Program) -> set[int]:
    """The constants that code computes, and every word outside the two vector tables."""
    claims = program.claims
    taken = set(program.code.constants)
    for segment in program.image.segments:
        for part in subtract(segment.range, (claims.vectors, claims.handlers)):
            # A packed structure can hold a pointer at any alignment.
            for start in range(part.start, min(part.start + 4, part.end)):
                taken.update(program.image.words(part._replace(start=start)))
    return taken


def _personality_routines(image: Image) -> set[int]:
    """C++'s exception tables point to these by 31-bit offsets."""
    tables = image.elf.get_section_by_name(".ARM.extab")
    start, size = (tables["sh_addr"], tables["sh_size"]) if tables else (0, 0)
    words = image.words(Range(start, start + size))
    return {start + 4 * index + word & 0x7FFFFFFF | 1 for index, word in enumerate(words)}


def _is_half_loaded(program: Program, address: int) -> bool:
    """Whether a MOVW holds its low half. It may lie on a path that the flags rule out."""
    first = 0xF240 | address >> 1 & 0x400 | address >> 12 & 15
    seconds = (address << 4 & 0x7000 | register << 8 | address & 255 for register in range(15))
    encodings = [struct.pack("<HH", first, second) for second in seconds]
    code = [program.image.read(part.start, part.size) for part in program.code.ranges]
    return any(encoding in part for encoding in encodings for part in code)
