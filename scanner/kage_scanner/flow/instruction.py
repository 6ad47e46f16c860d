"""A decoded instruction, reduced to what a proof needs. It holds no address, so it is shared."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import NamedTuple

IP, SP, LR, PC = 12, 13, 14, 15


class Kind(IntEnum):
    COMPUTE = auto()
    LOAD = auto()
    STORE = auto()
    IF_THEN = auto()
    BRANCH = auto()
    BRANCH_ON_ZERO = auto()
    CALL = auto()
    BRANCH_TO_REGISTER = auto()
    CALL_REGISTER = auto()
    TABLE_BRANCH = auto()
    TRAP = auto()
    MASK_INTERRUPTS = auto()
    PRIVILEGED = auto()
    UNKNOWN = auto()


class Memory(NamedTuple):
    """An access to `size` bytes at `base + offset + (index_register << shift)`."""

    base: int
    offset: int
    size: int
    registers: tuple[int, ...] = ()  # the core registers that are loaded or stored
    index_register: int | None = None
    shift: int = 0
    writeback: int = 0
    signed: bool = False
    unprivileged: bool = False
    exclusive: bool = False


NO_MEMORY = Memory(0, 0, 0)


class Instruction(NamedTuple):
    kind: Kind
    size: int
    text: str
    operation: str = ""  # the mnemonic, less its width and its S
    writes: tuple[int, ...] = ()  # but for a base register that is written back
    sources: tuple[int, ...] = ()  # empty if an operand is shifted or rotated
    immediate: int | None = None  # for a branch, the distance from its own address
    sets_flags: bool = False
    sets_flags_in_it: bool = False
    condition: int | None = None
    memory: Memory = NO_MEMORY
