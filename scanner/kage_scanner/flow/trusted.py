"""The walk over trusted code. Its frames are protected and its compiler is believed.

It looks only for where control goes and for how deep the frames are.
"""

from __future__ import annotations

from .code import Code
from .instruction import IP, LR, PC, SP, Instruction, Kind
from .state import State
from .trace import Call, Exit, StackMove
from .values import RETURN_ADDRESS, Base, Symbolic, Value, on_stack
from .walk import Walk

_CALLER_SAVED = (0, 1, 2, 3, IP, LR)


class TrustedWalk(Walk):
    """SP is DYNAMIC once the code has moved to a stack at a fixed address."""

    def __init__(self, code: Code, entry: int, data: frozenset[int]) -> None:
        """`data` is where the assembler says that data starts."""
        super().__init__(code, entry)
        self._data = data

    def leaves(self, source: int, target: int, state: State) -> bool:
        code, entry = self.code, self.trace.entry
        instruction = code.instructions[source]
        if instruction.kind in (Kind.CALL, Kind.CALL_REGISTER) or instruction.operation == "nop":
            # Nothing marks a call that doesn't return, but for the end of the function's code.
            ends = code.image.function_at(target) != code.image.function_at(source)
            if ends or target in self._data:
                return True
        # A gate hands its body's address to a shared trampoline, so the walk goes along.
        enters = entry in code.claims.gates and target in code.claims.trampolines
        other_function = target in code.image.functions and target != entry and not enters
        if other_function or not code.is_trusted(target):
            self.trace.calls.add(Call(source, target, state.sp, state.frame, is_tail=True))
            return True
        return False

    def call(self, address: int, target: Value, state: State) -> bool:
        callee = target & ~1 if isinstance(target, int) else None
        self.trace.calls.add(Call(address, callee, state.sp, state.frame, is_tail=False))
        for register in _CALLER_SAVED:
            state.write(register, None)
        state.forget_flags()
        return True

    def branch_to_unknown(self, address: int, target: Value, state: State) -> None:
        instruction = self.code.instructions[address]
        pops = instruction.kind is Kind.LOAD and instruction.memory.base == SP
        # A constant outside code is EXC_RETURN.
        known = target == RETURN_ADDRESS or isinstance(target, int)
        if known or pops or instruction.sources == (LR,):
            self.trace.exits.add(Exit(address, target, state.sp))
        else:
            self.trace.calls.add(Call(address, None, state.sp, state.frame, is_tail=True))

    def moved_sp(self, address: int, before: Symbolic, state: State) -> bool:
        sp = state.registers[SP]
        if not on_stack(sp):
            # A computed SP may still be on this stack, so the count goes on.
            state.registers[SP] = Symbolic(Base.DYNAMIC) if isinstance(sp, int) else before
        self.trace.stack_moves.add(StackMove(address, state.sp, state.frame))
        return True

    def table_length(self, table: int, instruction: Instruction, state: State) -> int | None:
        """With no bound in sight, a table ends where the first of the cases after it starts."""
        if bounded := super().table_length(table, instruction, state):
            return bounded
        size = instruction.memory.size
        position, end = table, self.code.claims.trusted_code.end
        while position < end and (entry := self.code.constant(position, size)):
            case = table + 2 * entry if instruction.memory.base == PC else entry & ~1
            if case > position:
                end = min(end, case)
            position += size
        return (position - table) // size or None
