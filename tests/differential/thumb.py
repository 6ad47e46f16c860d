"""What the generators of random Thumb-2 code share: registers, widths and scratch addresses."""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

# Free RAM at the same address in both images, since addresses flow into the compared values.
SCRATCH = 0x20016000
REGISTERS = (*(f"r{n}" for n in range(13)), "lr")
LOW = REGISTERS[:8]
CONDITIONS = ("eq", "ne", "cs", "cc", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le")

Code = list[str]


@dataclass(frozen=True)
class Scope:
    """What a piece of code may touch."""

    rng: random.Random
    registers: tuple[str, ...]
    frame: int = 0
    """How many initialised bytes lie at SP."""

    def any(self) -> str:
        return self.rng.choice(self.registers)

    def some(self, count: int) -> list[str]:
        return self.rng.sample(self.registers, count)

    def listed(self, least: int = 1) -> list[str]:
        """Registers in the order of a register list."""
        count = self.rng.randint(least, len(self.registers))
        return sorted(self.some(count), key=REGISTERS.index)

    def without(self, taken: Iterable[str]) -> Scope:
        gone = set(taken)
        return replace(self, registers=tuple(r for r in self.registers if r not in gone))

    def low(self) -> Scope:
        return self.without(REGISTERS[8:])

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def edgy(self, low: int, high: int, step: int = 1) -> int:
        """A number in a range, often at one of its ends or where an encoding runs out."""
        edges = [n for n in (low, high, 0, -step, 252, 255, 256) if low <= n <= high]
        if self.chance(0.4):
            return self.rng.choice([n for n in edges if n % step == 0])
        return self.rng.randrange(low, high + 1, step)

    def label(self) -> str:
        return f".L{self.rng.getrandbits(56):x}"


@dataclass(frozen=True)
class Operation:
    """One instruction, which may run under a condition, and the code that it needs around it."""

    instruction: str
    """`{c}` stands for the condition, and `{s}` for the suffix that only an IT block omits."""
    before: Code = field(default_factory=list)
    after: Code = field(default_factory=list)
    holds: tuple[str, ...] = ()
    """The registers that nothing may change between `before` and the instruction."""

    def under(self, condition: str) -> str:
        return self.instruction.replace("{c}", condition).replace("{s}", "" if condition else "s")

    def code(self) -> Code:
        return [*self.before, self.under(""), *self.after]


def opposite(condition: str) -> str:
    return CONDITIONS[CONDITIONS.index(condition) ^ 1]


def braces(registers: Iterable[str]) -> str:
    return "{" + ", ".join(registers) + "}"


def size(code: Code) -> int:
    """An upper bound that is exact but for alignment. Every narrow instruction is marked `.n`."""
    return sum(_size(line.split()[0]) for line in code)


def _size(mnemonic: str) -> int:
    if mnemonic.endswith(":"):
        return 0
    if mnemonic == ".byte":
        return 1
    narrow = mnemonic.endswith(".n") or mnemonic.startswith(("it", "cb", ".hword", ".balign"))
    return 2 if narrow else 4


def constant(register: str, value: int) -> Code:
    return [f"movw {register}, #{value & 0xFFFF}", f"movt {register}, #{value >> 16 & 0xFFFF}"]


def point(scope: Scope, register: str, offset: int, alignment: int = 4) -> Code:
    """Sets a register, and no flag, so that `offset` from it lies in the scratch memory.

    The value is either a constant or one that the hardener can't know.
    """
    if scope.chance(0.2):
        return constant(register, SCRATCH + scope.rng.randrange(0, 64, alignment) - offset)
    code = [
        f"and.w {register}, {scope.any()}, #{64 - alignment}",
        f"orr.w {register}, {register}, #{SCRATCH & 0xFF000000}",
        f"orr.w {register}, {register}, #{SCRATCH & 0x00FFFFFF}",
    ]
    if offset:
        code.append(f"{'subw' if offset > 0 else 'addw'} {register}, {register}, #{abs(offset)}")
    return code
