"""Weighs the words that trace.c records, one for each instruction that ran."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kage_scanner.image import Image

from . import model
from .instruction import decode
from .model import Setting, Step

FLASH = 0x08000000

_ACCESSED_MEMORY = 1
_FLASH_OFFSET = 0xFFFFE
_FP_ACTIVE = 1 << 29
ALL_MASKED = 1 << 30
PRIORITY_MASKED = 1 << 31


class Cost(NamedTuple):
    central: int = 0
    pessimistic: int = 0
    instructions: int = 0

    def plus(self, other: Cost, times: int = 1) -> Cost:
        return Cost(*(mine + times * theirs for mine, theirs in zip(self, other)))


def spans(trace: bytes) -> Iterator[Sequence[int]]:
    """A span's last word is there only to show where control went."""
    words = array("I", trace)
    start = 0
    while start < len(words):
        end = words.index(0, start)
        yield words[start:end]
        start = end + 1


def address_of(word: int) -> int:
    return FLASH + (word & _FLASH_OFFSET)


def _exception(word: int) -> int:
    return word >> 20 & 0x1FF


def _triples(span: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    return zip([*span[:1], *span], span, span[1:])


class Scale:
    def __init__(self, image: Image) -> None:
        self._image = image

    def profile(self, span: Sequence[int]) -> dict[int, Cost]:
        """The cost at each address."""
        costs: dict[int, Cost] = {}
        for triple, times in Counter(_triples(span)).items():
            central, pessimistic = (
                self._cycles(*triple, setting) for setting in (model.CENTRAL, model.PESSIMISTIC)
            )
            address = address_of(triple[1])
            costs[address] = costs.get(address, Cost()).plus(Cost(central, pessimistic, 1), times)
        return costs

    def steps(self, span: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Each word in turn, with its cycles at the central setting."""
        return ((triple[1], self._cycles(*triple, model.CENTRAL)) for triple in _triples(span))

    def longest_masked(self, span: Sequence[int], masks: int) -> int:
        runs = groupby(self.steps(span), key=lambda step: bool(step[0] & masks))
        return max((sum(cycles for _, cycles in run) for masked, run in runs if masked), default=0)

    def step(self, word: int) -> Step:
        code = self._image.read(address_of(word), 4)
        return Step(decode(code), bool(word & _ACCESSED_MEMORY))

    def _cycles(self, before: int, word: int, after: int, setting: Setting) -> int:
        previous, step = self.step(before), self.step(word)
        straight = address_of(before) + previous.instruction.size == address_of(word)
        jumps = address_of(word) + step.instruction.size != address_of(after)
        transition = self._exception_cycles(step, word, after)
        taken = jumps and step.instruction.branches and not transition
        stacks_fp = _exception(word) and _exception(after) and after & ~word & _FP_ACTIVE
        return (
            model.cycles(previous if straight else None, step, taken, setting)
            + transition
            + (model.FP_FRAME if stacks_fp and not transition else 0)
        )

    def _exception_cycles(self, step: Step, word: int, after: int) -> int:
        running, following = _exception(word), _exception(after)
        vector = int.from_bytes(self._image.read(FLASH + 4 * following, 4), "little")
        if following and address_of(after) == vector & ~1:
            returns = step.instruction.text == "bx lr" or "pc" in step.instruction.results
            return model.TAIL_CHAIN if running and returns else model.EXCEPTION_ENTRY
        return model.EXCEPTION_RETURN if running != following else 0
