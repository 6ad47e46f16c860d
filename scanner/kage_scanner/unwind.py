"""The table by which __kage_unwind leaves frames, for longjmp and C++ exceptions."""

from __future__ import annotations

import struct
from typing import NamedTuple

from .image import Image
from .ranges import Range

_ENTRY = struct.Struct("<IHHI")


class Unwind(NamedTuple):
    """What the table says of a frame that waits in a call."""

    depth: int  # how far SP lies below the entry; 0 for a dynamic frame
    landing: int | None


def read_unwinds(image: Image, table: Range) -> dict[int, list[Unwind]]:
    """The entries that apply at each address to which a call may return."""
    found: dict[int, list[Unwind]] = {}
    for start, size, words, landing in _ENTRY.iter_unpack(image.read(table.start, table.size)):
        unwind = Unwind(4 * words, start + landing & 0xFFFFFFFF if landing else None)
        # The gate looks up the call's last byte.
        for resumes_at in range(start + 2 & ~1, start + size + 1, 2):
            found.setdefault(resumes_at, []).append(unwind)
    return found
