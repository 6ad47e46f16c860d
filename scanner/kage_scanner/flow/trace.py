"""The events on the paths through one function, each with what was known when it happened."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from .state import Frame
from .values import Symbolic, Value


class Store(NamedTuple):
    """A privileged store."""

    address: int
    target: Value
    size: int
    value: Value  # known only for a store of one word
    sp: Symbolic  # the lower of SP before and after
    frame: Frame
    probed: bool  # it is a STREX, and an unprivileged load has read its target


class StackMove(NamedTuple):
    address: int
    sp: Value
    frame: Frame


class Call(NamedTuple):
    """A call or a tail call. The target is None if it is not a constant."""

    address: int
    target: int | None
    sp: Symbolic
    frame: Frame
    is_tail: bool


class Exit(NamedTuple):
    """A return or a tail call, with the address at which the caller will resume."""

    address: int
    resumes_at: Value
    sp: Symbolic


class Stop(NamedTuple):
    """A place past which a path could not be followed."""

    address: int
    reason: str


@dataclass
class Trace:
    entry: int
    stores: set[Store] = field(default_factory=set)
    stack_moves: set[StackMove] = field(default_factory=set)
    calls: set[Call] = field(default_factory=set)
    exits: set[Exit] = field(default_factory=set)
    above_entry: set[int] = field(default_factory=set)  # accesses to the caller's frame
    unchecked_branches: set[int] = field(default_factory=set)
    unbounded_tables: set[int] = field(default_factory=set)
    stops: set[Stop] = field(default_factory=set)
