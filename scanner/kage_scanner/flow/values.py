"""What a register is known to hold: nothing (None), a constant (int), or a symbolic value."""

from __future__ import annotations

import operator
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, Union

from .operands import signed

WORD = 0xFFFFFFFF


class Base(IntEnum):
    ENTRY = 0  # SP at the function's first instruction
    DYNAMIC = 1  # SP as the latest checked move left it
    RETURN = 2  # the address that the function's own call left in LR
    CHECKED = 3  # an address that the label stands before
    LINK = 4  # the address that a BL within the function left in LR; the offset is that address


class Symbolic(NamedTuple):
    base: Base
    offset: int = 0


Value = Union[None, int, Symbolic]

ENTRY_SP = Symbolic(Base.ENTRY)
RETURN_ADDRESS = Symbolic(Base.RETURN)
CHECKED_TARGET = Symbolic(Base.CHECKED)

_FOLDS: dict[str, Callable[[int, int], int]] = {
    "and": operator.and_,
    "orr": operator.or_,
    "eor": operator.xor,
    "bic": lambda left, right: left & ~right,
    "lsl": lambda left, right: left << (right & 255),
    "lsr": lambda left, right: left >> (right & 255),
    "movt": lambda left, right: left & 0xFFFF | right << 16,
}
BINARY_OPERATIONS = frozenset({"add", "addw", "sub", "subw", *_FOLDS})


def on_stack(value: Value) -> Symbolic | None:
    return value if isinstance(value, Symbolic) and value.base <= Base.DYNAMIC else None


def plus(value: Value, amount: int) -> Value:
    if not amount or value is None:
        return value
    if isinstance(value, int):
        return value + amount & WORD
    if value.base <= Base.DYNAMIC:
        return Symbolic(value.base, signed(value.offset + amount))
    return None


def combine(operation: str, left: Value, right: Value) -> Value:
    """Evaluates one of BINARY_OPERATIONS."""
    if not isinstance(right, int):
        return plus(right, left) if operation == "add" and isinstance(left, int) else None
    if operation in _FOLDS:
        return _FOLDS[operation](left, right) & WORD if isinstance(left, int) else None
    return plus(left, right if operation.startswith("add") else -right)
