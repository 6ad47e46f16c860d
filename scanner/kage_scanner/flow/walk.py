"""Follows every path from a function's entry until nothing more can be learnt.

A state only ever loses knowledge at a join, so the walk ends. An event is recorded on every visit,
the last and least informed one included, so a rule that accepts all events accepts all executions.
"""

from __future__ import annotations

import heapq
from abc import ABC, abstractmethod
from collections.abc import Hashable

from ..ranges import Range
from .code import Code
from .conditions import PASSING, advance, implies
from .effects import Effects
from .instruction import LR, PC, SP, Instruction, Kind
from .state import BELOW, COMPARED, LABEL_COMPARED, Relation, State
from .trace import Stop, Trace
from .values import CHECKED_TARGET, WORD, Base, Symbolic, Value

# Only a loop that moves SP gets this many distinct states to one instruction.
MAX_STATES = 256
MAX_TABLE_ENTRIES = 1 << 16


class Walk(ABC):
    """Control flow. A subclass says what calls, returns and moves of SP mean for its code."""

    def __init__(self, code: Code, entry: int) -> None:
        self.code = code
        self.trace = Trace(entry)
        effects = Effects(code, self.trace)
        self._effects = {
            Kind.COMPUTE: effects.compute,
            Kind.LOAD: effects.load,
            Kind.STORE: effects.store,
        }
        self._known: dict[int, dict[Hashable, State]] = {}
        self._pending: dict[int, dict[Hashable, State]] = {}
        self._queue: list[int] = []

    def run(self) -> Trace:
        self._merge(self.trace.entry, self.trace.entry, State.at_entry())
        while self._queue:
            address = heapq.heappop(self._queue)
            for state in self._pending.pop(address).values():
                self._run_block(address, state.copy())
        return self.trace

    @abstractmethod
    def leaves(self, source: int, target: int, state: State) -> bool:
        """Whether going to `target` leaves this function. If so, it records how."""

    @abstractmethod
    def call(self, address: int, target: Value, state: State) -> bool:
        """Applies a call to the state, and says whether it comes back."""

    @abstractmethod
    def branch_to_unknown(self, address: int, target: Value, state: State) -> None:
        """Records a return, or a branch to a computed address."""

    @abstractmethod
    def moved_sp(self, address: int, before: Symbolic, state: State) -> bool:
        """Records a write to SP, and says whether the path can go on."""

    def table_length(self, table: int, instruction: Instruction, state: State) -> int | None:
        """How many entries a dispatch may read."""
        bound = state.bound
        indexed = bound and bound.registers == (instruction.memory.index_register,)
        return bound.numbers[0] if bound and indexed else None

    def visit(self, address: int, state: State) -> None:  # noqa: B027
        """Sees each instruction before it runs."""

    def stop(self, address: int, reason: str) -> None:
        self.trace.stops.add(Stop(address, reason))

    def _go(self, source: int, target: int, state: State) -> None:
        if not self.leaves(source, target, state):
            self._merge(source, target, state)

    def _merge(self, source: int, target: int, state: State) -> None:
        if target not in self.code.instructions and not self.code.fetch(target):
            self.stop(source, f"control goes to 0x{target:08x}, which holds no executable code")
            return
        states = self._known.setdefault(target, {})
        key = state.partition()
        if old := states.get(key):
            state = old.join(state)
            if state == old:
                return
        elif len(states) == MAX_STATES:
            self.stop(target, "SP moves on each pass of a loop")
            return
        states[key] = state
        if target not in self._pending:
            heapq.heappush(self._queue, target)
        self._pending.setdefault(target, {})[key] = state

    def _run_block(self, address: int, state: State) -> None:
        code = self.code
        instruction = code.instructions[address]
        while True:
            self.visit(address, state)
            in_block = bool(state.it_state)
            condition = state.it_state >> 4 if in_block else instruction.condition
            following = address + instruction.size
            if in_block:
                state.it_state = advance(state.it_state)
                if not _may_stand_in_block(instruction, is_last=not state.it_state):
                    self.stop(address, f"{code.text(address)} is unpredictable in an IT block")
                    return
            if condition is not None and not self._fork(address, following, condition, state):
                return
            if instruction.sets_flags_in_it if in_block else instruction.sets_flags:
                state.forget_flags()
            if not self._execute(address, instruction, state):
                return
            if self.leaves(address, following, state):
                return
            successor = code.instructions.get(following) or code.fetch(following)
            if not successor or condition is not None or following in self._known:
                self._merge(address, following, state)
                return
            address, instruction = following, successor

    def _fork(self, address: int, following: int, condition: int, state: State) -> bool:
        """Queues the path on which the condition fails, and says whether it can pass."""
        if failing := state.flags & ~PASSING[condition]:
            self._go(address, following, _assume(state.copy(), failing))
        return bool(_assume(state, state.flags & PASSING[condition]).flags)

    def _execute(self, address: int, instruction: Instruction, state: State) -> bool:
        """Returns whether the next instruction follows."""
        kind = instruction.kind
        if effect := self._effects.get(kind):
            if PC in instruction.writes and instruction.memory.index_register is not None:
                self._dispatch(address, instruction, state)
                return False
            sp = state.registers[SP]
            effect(address, instruction, state)
            if state.registers[SP] is not sp:
                assert isinstance(sp, Symbolic)
                if not self.moved_sp(address, sp, state):
                    return False
            if PC not in instruction.writes:
                return True
            target, state.registers[PC] = state.registers[PC], None
            self.branch(address, target, state)
            return False
        return self._control(address, instruction, state)

    def _control(self, address: int, instruction: Instruction, state: State) -> bool:
        kind = instruction.kind
        target = address + (instruction.immediate or 0) & WORD
        if kind is Kind.IF_THEN:
            state.it_state = instruction.immediate or 0
        elif kind is Kind.BRANCH:
            self._go(address, target, state)
        elif kind is Kind.BRANCH_ON_ZERO:
            self._go(address, target, state.copy())
        elif kind is Kind.CALL and self._is_local(target):
            state.write(LR, Symbolic(Base.LINK, address + instruction.size))
            self._go(address, target, state)
        elif kind in (Kind.CALL, Kind.CALL_REGISTER):
            callee = target | 1 if kind is Kind.CALL else state.registers[instruction.sources[0]]
            if self.call(address, callee, state):
                self._go(address, address + instruction.size, state)
        elif kind is Kind.BRANCH_TO_REGISTER:
            self.branch(address, state.registers[instruction.sources[0]], state)
        elif kind is Kind.TABLE_BRANCH:
            self._dispatch(address, instruction, state)
        elif kind is Kind.UNKNOWN:
            self.stop(address, f"{self.code.text(address)} is no instruction that Kage allows")
        return kind in _FALLS_THROUGH

    def _is_local(self, target: int) -> bool:
        """Whether a BL calls a subroutine that shares its caller's frame, as libgcc's do."""
        code = self.code
        same_side = code.is_trusted(target) == code.is_trusted(self.trace.entry)
        return same_side and target not in code.image.functions

    def branch(self, address: int, target: Value, state: State) -> None:
        if isinstance(target, Symbolic) and target.base is Base.LINK:
            self._go(address, target.offset, state)
        elif isinstance(target, int) and target & 1 and self.code.holds(target):
            self._go(address, target & ~1, state)
        else:
            self.branch_to_unknown(address, target, state)

    def _dispatch(self, address: int, instruction: Instruction, state: State) -> None:
        memory = instruction.memory
        table = address + 4 if memory.base == PC else state.registers[memory.base]
        if isinstance(table, int) and memory.size == 1 << memory.shift:
            length = self.table_length(table, instruction, state)
            if length is not None and length <= MAX_TABLE_ENTRIES:
                extent = self.code.tables[address] = Range(table, table + length * memory.size)
                slots = range(extent.start, extent.end, memory.size)
                entries = {self.code.constant(slot, memory.size) for slot in slots}
                for entry in entries - {None}:
                    if instruction.kind is Kind.TABLE_BRANCH:
                        entry = address + 5 + 2 * (entry or 0)
                    self.branch(address, entry, state.copy())
                if None not in entries:
                    return
        self.trace.unbounded_tables.add(address)


_FALLS_THROUGH = (Kind.IF_THEN, Kind.BRANCH_ON_ZERO, Kind.MASK_INTERRUPTS, Kind.PRIVILEGED)
_BRANCHES = (Kind.BRANCH, Kind.CALL, Kind.BRANCH_TO_REGISTER, Kind.CALL_REGISTER, Kind.TABLE_BRANCH)


def _may_stand_in_block(instruction: Instruction, is_last: bool) -> bool:
    kind = instruction.kind
    if kind in (Kind.IF_THEN, Kind.BRANCH_ON_ZERO) or instruction.condition is not None:
        return False
    return is_last or not (kind in _BRANCHES or PC in instruction.writes)


def _assume(state: State, flags: int) -> State:
    state.flags = flags
    comparison = state.comparison
    if comparison and comparison.name == LABEL_COMPARED and implies(flags, "eq"):
        state.write(comparison.registers[0], CHECKED_TARGET)
    elif comparison and comparison.name == COMPARED and implies(flags, "ls"):
        limit = comparison.numbers[0] + (0 if implies(flags, "lo") else 1)
        state.bound = Relation(BELOW, comparison.registers, (limit,))
    return state
