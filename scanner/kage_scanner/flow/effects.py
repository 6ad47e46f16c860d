"""What computations, loads and stores do to a state. A result for PC is left in its register."""

from __future__ import annotations

from .code import Code
from .instruction import PC, SP, Instruction, Memory
from .state import COMPARED, GUARD_BYTES, LABEL_COMPARED, READABLE, WORD_BEFORE, Relation, State
from .trace import Store, Trace
from .values import (
    BINARY_OPERATIONS,
    CHECKED_TARGET,
    ENTRY_SP,
    RETURN_ADDRESS,
    WORD,
    Base,
    Symbolic,
    Value,
    combine,
    on_stack,
    plus,
)

# From a Thumb function's address, which is odd, to its label.
_LABEL_OFFSET = -5


class Effects:
    def __init__(self, code: Code, trace: Trace) -> None:
        self._code = code
        self._trace = trace
        self._shadow_offset = code.claims.plan.shadow_offset
        self._slot = Symbolic(Base.ENTRY, self._shadow_offset)

    def compute(self, address: int, instruction: Instruction, state: State) -> None:
        if instruction.operation == "cmp":
            state.comparison = self._comparison(instruction, state)
        elif instruction.writes:
            result = self._result(address, instruction, state)
            for register in instruction.writes:
                state.write(register, result)

    def load(self, address: int, instruction: Instruction, state: State) -> None:
        memory = instruction.memory
        source = self._access(address, memory, state)
        width = min(memory.size, 4)
        for position, register in enumerate(memory.registers):
            known = source is not None and not memory.signed
            value = self._read(plus(source, 4 * position), width, state) if known else None
            state.write(register, value)
        if memory.index_register is not None or memory.writeback or memory.base in memory.registers:
            return
        if memory.unprivileged:
            state.loaded = Relation(READABLE, (memory.base,), (memory.offset, memory.size))
        elif memory.offset == _LABEL_OFFSET and memory.size == 4 and memory.base not in (SP, PC):
            state.loaded = Relation(WORD_BEFORE, (*memory.registers, memory.base))

    def store(self, address: int, instruction: Instruction, state: State) -> None:
        memory = instruction.memory
        sp = state.sp
        one_word = memory.size == 4 and len(memory.registers) == 1 and not memory.exclusive
        value = state.registers[memory.registers[0]] if one_word else None
        probed = memory.exclusive and state.loaded == Relation(
            READABLE, (memory.base,), (memory.offset, memory.size)
        )
        target = self._access(address, memory, state)
        for register in instruction.writes:
            state.write(register, None)
        if memory.unprivileged:
            return
        sp = min(sp, state.sp)
        self._trace.stores.add(Store(address, target, memory.size, value, sp, state.frame, probed))
        if target == self._slot:
            state.frame = state.frame._replace(slot_written=value == RETURN_ADDRESS)
        elif value == ENTRY_SP and target == plus(sp, 4 + self._shadow_offset):
            state.frame = state.frame._replace(anchor=on_stack(plus(sp, 4)))

    def _result(self, address: int, instruction: Instruction, state: State) -> Value:
        operation = instruction.operation
        inputs = _inputs(instruction, state)
        result: Value = None
        if operation == "adr" or PC in instruction.sources:
            if instruction.immediate is not None:
                operation = operation.replace("adr", "add")
                inputs = [address + 4 & ~3, inputs[-1]]
            else:
                return None
        if operation in BINARY_OPERATIONS and inputs:
            left = inputs[0] if len(inputs) == 2 else state.registers[instruction.writes[0]]
            result = combine(operation, left, inputs[-1])
        elif operation in ("mov", "movw") and inputs:
            result = inputs[0]
        elif operation == "mvn" and inputs and isinstance(inputs[0], int):
            result = inputs[0] ^ WORD
        if isinstance(result, int):
            self._code.constants.add(result)
        # MOV to PC ignores bit 0, so it would accept a label at an odd address.
        return None if result == CHECKED_TARGET and PC in instruction.writes else result

    def _comparison(self, instruction: Instruction, state: State) -> Relation | None:
        inputs = _inputs(instruction, state)
        if len(inputs) != 2 or not isinstance(inputs[1], int):
            return None
        register, loaded = instruction.sources[0], state.loaded
        reads_label = loaded and loaded.name == WORD_BEFORE and loaded.registers[0] == register
        if loaded and reads_label and inputs[1] == self._code.claims.label:
            return Relation(LABEL_COMPARED, loaded.registers[1:])
        return Relation(COMPARED, (register,), (inputs[1],))

    def _access(self, address: int, memory: Memory, state: State) -> Value:
        """Returns the address that is accessed, notes what that proves, and writes back."""
        base = address + 4 & ~3 if memory.base == PC else state.registers[memory.base]
        target = plus(base, memory.offset)
        if memory.index_register is not None:
            index = combine("lsl", state.registers[memory.index_register], memory.shift)
            target = combine("add", target, index)
        if memory.writeback:
            state.write(memory.base, plus(base, memory.writeback))
        # A STREX that fails need not touch memory, so it proves nothing.
        if (lowest := on_stack(target)) and not memory.exclusive:
            if lowest.base is Base.ENTRY and lowest.offset + memory.size > 0:
                self._trace.above_entry.add(address)
            highest_word = max(memory.size - 4, 0)
            if state.frame.depth_unproved(lowest) - highest_word <= GUARD_BYTES:
                state.frame = state.frame.proving(lowest)
        return target

    def _read(self, source: Value, size: int, state: State) -> Value:
        if isinstance(source, int):
            constant = self._code.constant(source, size)
            if constant is not None:
                self._code.constants.add(constant)
            return constant
        frame = state.frame
        if size == 4 and frame.slot_written and source == self._slot:
            return RETURN_ADDRESS
        if size == 4 and frame.anchor and source == plus(frame.anchor, self._shadow_offset):
            return ENTRY_SP
        return None


def _inputs(instruction: Instruction, state: State) -> list[Value]:
    inputs = [state.registers[register] for register in instruction.sources]
    if instruction.immediate is not None:
        inputs.append(instruction.immediate & WORD)
    return inputs
