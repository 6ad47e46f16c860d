"""The walk over untrusted code, where memory and callees may have changed any value."""

from __future__ import annotations

from ..claims import FAILURES, ROUTINES, STACK_CHECK, STACK_MOVE
from .code import Code
from .instruction import IP, LR, SP, Kind
from .state import Frame, State
from .trace import Call, Exit, StackMove
from .values import (
    CHECKED_TARGET,
    ENTRY_SP,
    RETURN_ADDRESS,
    Base,
    Symbolic,
    Value,
    on_stack,
    plus,
)
from .walk import Walk

# No RAM lies this close to address 0, so a frame no larger can't wrap round the address space.
_MAX_FRAME = 1 << 24


class UntrustedWalk(Walk):
    def __init__(self, code: Code, entry: int) -> None:
        super().__init__(code, entry)
        self._functions = code.image.functions
        self._trusted = range(*code.claims.trusted_code[:2])

    def visit(self, address: int, state: State) -> None:
        self.code.it_states.add((address, state.it_state))

    def leaves(self, source: int, target: int, state: State) -> bool:
        if target not in self._trusted and not (
            target in self._functions
            and target != self.trace.entry
            and state.registers[SP : LR + 1] == [ENTRY_SP, RETURN_ADDRESS]
        ):
            return False
        if state.it_state:
            self.stop(source, "an IT block runs on into another function")
        self._tail_call(source, target, state)
        return True

    def call(self, address: int, target: Value, state: State) -> bool:
        callee = target & ~1 if isinstance(target, int) else None
        if callee is None and target != CHECKED_TARGET:
            self.trace.unchecked_branches.add(address)
        sp, frame = state.sp, state.frame
        self.trace.calls.add(Call(address, callee, sp, frame, is_tail=False))
        routine = None if callee is None else self.code.claims.gates.get(callee)
        # The callee owns shadow(SP) and all below it.
        state.frame = frame._replace(
            slot_written=frame.slot_written and sp != ENTRY_SP,
            anchor=None if frame.anchor == sp else frame.anchor,
        )
        state.write(LR, None)
        if routine == STACK_CHECK:
            checked = on_stack(state.registers[IP])
            if checked and checked.offset > -_MAX_FRAME:
                state.frame = state.frame.proving(checked)
        elif routine == STACK_MOVE:
            return self._move_stack(address, state)
        elif routine not in ROUTINES:
            state.registers[:SP] = [None] * SP
            state.loaded = state.bound = None
            state.forget_flags()
            self._land(address, state)
        return routine not in FAILURES

    def branch_to_unknown(self, address: int, target: Value, state: State) -> None:
        instruction = self.code.instructions[address]
        pops = instruction.kind is Kind.LOAD
        if target == CHECKED_TARGET:
            self._tail_call(address, None, state)
        elif target == RETURN_ADDRESS or pops or instruction.sources == (LR,):
            self.trace.exits.add(Exit(address, target, state.sp))
        else:
            self.trace.unchecked_branches.add(address)

    def moved_sp(self, address: int, before: Symbolic, state: State) -> bool:
        self.trace.stack_moves.add(StackMove(address, state.registers[SP], state.frame))
        sp, anchor = on_stack(state.registers[SP]), state.frame.anchor
        if sp and anchor and (sp.base != anchor.base or sp.offset > anchor.offset):
            state.frame = state.frame._replace(anchor=None)
        return sp is not None and sp.offset <= 0

    def _land(self, call: int, state: State) -> None:
        """Follows the other ways in which a call may come back: longjmp and exceptions."""
        resumes_at = call + self.code.instructions[call].size
        for _, landing in self.code.claims.unwinds.get(resumes_at, ()):
            if landing is not None:
                self.branch(call, landing, state.copy())

    def _tail_call(self, address: int, target: int | None, state: State) -> None:
        self.trace.calls.add(Call(address, target, state.sp, state.frame, is_tail=True))
        if target is None or self.code.claims.gates.get(target) not in FAILURES:
            self.trace.exits.add(Exit(address, state.registers[LR], state.sp))

    def _move_stack(self, address: int, state: State) -> bool:
        """Applies __kage_stack_move, which leaves SP 8 bytes below the new dynamic SP."""
        frame = state.frame
        if frame.anchor != plus(state.sp, 12):
            self.trace.stack_moves.add(StackMove(address, None, frame))
            return False
        for register, value in enumerate(state.registers):
            if register == IP or (isinstance(value, Symbolic) and value.base is Base.DYNAMIC):
                state.write(register, None)
        state.registers[SP] = Symbolic(Base.DYNAMIC, -8)
        # limit + 8 <= the new SP <= entry - 8
        anchor = Symbolic(Base.DYNAMIC, 4)
        state.frame = Frame(min(frame.proved, -16), -8, frame.slot_written, anchor)
        self.trace.stack_moves.add(StackMove(address, state.sp, state.frame))
        return True
