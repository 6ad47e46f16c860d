"""Conditions as sets: bit `nzcv` of a set says that the flags may have that value."""

from __future__ import annotations

NAMES = ("eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le")
ANY_FLAGS = 0xFFFF


def _holds(condition: int, nzcv: int) -> bool:
    n, z, c, v = (bool(nzcv >> bit & 1) for bit in (3, 2, 1, 0))
    tests = (z, c, n, v, c and not z, n == v, n == v and not z)
    return condition >= len(NAMES) or tests[condition >> 1] != bool(condition & 1)


PASSING = tuple(
    sum(1 << nzcv for nzcv in range(16) if _holds(condition, nzcv)) for condition in range(16)
)


def implies(flags: int, name: str) -> bool:
    return not flags & ~PASSING[NAMES.index(name)]


def advance(it_state: int) -> int:
    """The manual's ITAdvance."""
    return it_state & 0xE0 | it_state << 1 & 0x1F if it_state & 7 else 0
