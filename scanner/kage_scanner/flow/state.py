"""All that is known at one point of one path through a function."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from .conditions import ANY_FLAGS
from .instruction import LR, SP
from .values import ENTRY_SP, RETURN_ADDRESS, Base, Symbolic, Value, on_stack

# The terms of the overflow proof, from docs/hardened-code.md.
GUARD_BYTES = 64
CALL_MARGIN = 56
MAX_UNPROVED_BYTES = 768


class Frame(NamedTuple):
    """What is known of the stack and its shadow."""

    proved: int = CALL_MARGIN  # the lowest offset from the entry that is at or above the limit
    proved_dynamic: int = 0  # the same, from the dynamic SP
    slot_written: bool = False
    anchor: Symbolic | None = None  # the stack address whose shadow holds the entry

    def depth_unproved(self, address: Symbolic) -> int:
        """How far a stack address lies below the lowest proved one."""
        return (self.proved_dynamic if address.base else self.proved) - address.offset

    def proving(self, address: Symbolic) -> Frame:
        if self.depth_unproved(address) <= 0:
            return self
        if address.base:
            return Frame(self.proved, address.offset, *self[2:])
        return Frame(address.offset, *self[1:])

    def join(self, other: Frame) -> Frame:
        return Frame(
            max(self.proved, other.proved),
            max(self.proved_dynamic, other.proved_dynamic),
            self.slot_written and other.slot_written,
            self.anchor if self.anchor == other.anchor else None,
        )


class Relation(NamedTuple):
    """A fact about registers, which lasts until one of them is written."""

    name: str
    registers: tuple[int, ...]
    numbers: tuple[int, ...] = ()


WORD_BEFORE = "word before"  # the first register holds the word before the second's target
READABLE = "readable"  # an unprivileged load at (offset, size) from the register succeeded
COMPARED = "compared"  # the flags compare the register with the number
BELOW = "below"  # the register is less than the number, both unsigned
LABEL_COMPARED = "label compared"  # the flags compare the word before its target with the label


@dataclass
class State:
    registers: list[Value]
    frame: Frame = Frame()
    flags: int = ANY_FLAGS
    it_state: int = 0
    loaded: Relation | None = None
    comparison: Relation | None = None
    bound: Relation | None = None

    @staticmethod
    def at_entry() -> State:
        return State([*[None] * SP, ENTRY_SP, RETURN_ADDRESS, None])

    def copy(self) -> State:
        return State(
            self.registers[:],
            self.frame,
            self.flags,
            self.it_state,
            self.loaded,
            self.comparison,
            self.bound,
        )

    @property
    def sp(self) -> Symbolic:
        """A path ends where SP stops being a known stack address, so it always is one."""
        sp = on_stack(self.registers[SP])
        assert sp
        return sp

    def write(self, register: int, value: Value) -> None:
        self.registers[register] = value
        if self.loaded and register in self.loaded.registers:
            self.loaded = None
        if self.comparison and register in self.comparison.registers:
            self.comparison = None
        if self.bound and register in self.bound.registers:
            self.bound = None

    def forget_flags(self) -> None:
        self.flags = ANY_FLAGS
        self.comparison = None

    def partition(self) -> Hashable:
        """States are joined only if this is equal, which keeps correlated conditions apart."""
        link = self.registers[LR]
        local_call = link if isinstance(link, Symbolic) and link.base is Base.LINK else None
        return self.flags, self.it_state, self.registers[SP], local_call

    def join(self, other: State) -> State:
        return State(
            [a if a == b else None for a, b in zip(self.registers, other.registers)],
            self.frame if self.frame == other.frame else self.frame.join(other.frame),
            self.flags,
            self.it_state,
            self.loaded if self.loaded == other.loaded else None,
            self.comparison if self.comparison == other.comparison else None,
            self.bound if self.bound == other.bound else None,
        )
