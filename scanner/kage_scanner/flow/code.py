"""The memory that can run: its instructions, its constants, and which of them a walk has met."""

from __future__ import annotations

from ..claims import Claims
from ..image import Image
from ..ranges import Range
from .decoder import decode, size_of
from .instruction import Instruction


class Code:
    def __init__(self, image: Image, claims: Claims) -> None:
        self.image = image
        self.claims = claims
        # No route writes executable memory (the write-execute rule), so its bytes are constants.
        self.ranges = [
            segment.range.clip(part)
            for part in claims.protection.memory.executable
            for segment in image.segments
            if segment.range.overlaps(part)
        ]
        # An instruction may end in the next range.
        self._bytes = [(*part[:2], image.read(part.start, part.size + 2)) for part in self.ranges]
        self.instructions: dict[int, Instruction] = {}
        self.it_states: set[tuple[int, int]] = set()  # (address, ITSTATE) in untrusted code
        self.tables: dict[int, Range] = {}  # by the address of the dispatch
        self.constants: set[int] = set()  # those that instructions compute or load

    def holds(self, address: int) -> bool:
        return any(part.start <= address < part.end for part in self.ranges)

    def is_trusted(self, address: int) -> bool:
        return self.claims.trusted_code.holds(address)

    def constant(self, address: int, size: int) -> int | None:
        for start, end, data in self._bytes:
            if start <= address <= end - size:
                return int.from_bytes(data[address - start : address - start + size], "little")
        return None

    def fetch(self, address: int) -> Instruction | None:
        for start, end, data in self._bytes:
            if start <= address < end and (offset := address - start) + 1 < len(data):
                encoding = data[offset : offset + size_of(data[offset + 1])]
                instruction = self.instructions[address] = decode(encoding)
                return instruction
        return None

    def text(self, address: int) -> str:
        """Quotes an instruction that a walk has met. A branch's operand is only a distance."""
        return f"`{self.instructions[address].text}`"
