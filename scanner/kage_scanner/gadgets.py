"""Finds code-reuse gadgets as ROPgadget does, and sorts them as the Kage paper's Table 7 does."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import capstone

from .claims import FAILURES
from .flow.decoder import decode, size_of
from .flow.instruction import PC, Instruction, Kind
from .flow.program import Program
from .image import Image

# ROPgadget's default: a gadget starts at most 9 halfwords before its last instruction.
DEPTH = 10

# The key and the heading of each field of a GadgetReport.
COLUMNS = {
    "found": "Found",
    "reachable": "Reachable",
    "privilegedStore": "Privileged store",
    "stitchable": "Stitchable",
    "byPointer": "By pointer",
    "shadowReturns": "Shadow returns",
}

_ENDINGS = re.compile(
    b"(?=(?P<branch>[%s]\x47|.\xbd|[\x90-\x9f\xb0-\xbf]\xe8.[\x80-\xff]|[\x10-\x1f\x30-\x3f]\xe9.[\x80-\xff])"
    b"|(?P<load>[\x50-\x5f\xd0-\xdf]\xf8.[\xf0-\xff]))" % re.escape(bytes(range(0, 256, 8))),
    re.DOTALL,
)
_CAPSTONE = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB)


class Gadget(NamedTuple):
    address: int
    code: bytes
    text: str
    ends_in_load: bool  # LDR to PC, which ROPgadget doesn't look for

    def instructions(self) -> Iterator[tuple[int, Instruction]]:
        offset = 0
        while offset < len(self.code):
            size = size_of(self.code[offset + 1])
            yield self.address + offset, decode(self.code[offset : offset + size])
            offset += size

    def has_privileged_store(self) -> bool:
        """ROPgadget lists what follows a branch too, but that never runs."""
        last, _ = _exit(self)
        return any(
            instruction.kind is Kind.STORE and not instruction.memory.unprivileged
            for address, instruction in self.instructions()
            if address <= last
        )

    def branches(self) -> bool:
        """One doesn't if it traps, or if its ending is half of a wide instruction."""
        last = _exit(self)[1]
        return _leaves(last) and last.kind is not Kind.TRAP


class GadgetReport(NamedTuple):
    """Each list holds every address. The counts take equal text once, as ROPgadget does."""

    found: list[Gadget]
    reachable: list[Gadget]
    privileged_store: list[Gadget]
    stitchable: list[Gadget]
    by_pointer: list[Gadget]  # those where a corrupted function pointer can lead
    shadow_returns: list[Gadget]

    def counts(self) -> dict[str, int]:
        return {key: len({gadget.text for gadget in column}) for key, column in zip(COLUMNS, self)}


def find_gadgets(image: Image) -> Iterator[Gadget]:
    for origin, data, executable in image.segments:
        for ending in _ENDINGS.finditer(data) if executable else ():
            last = ending.start()
            if (origin + last) % 2:
                continue
            end = ending.end(ending.lastgroup or 0)
            for start in _starts(data, last, end):
                code = data[start:end]
                if text := _disassemble(code, origin + start):
                    yield Gadget(origin + start, code, text, ending.lastgroup == "load")


def _starts(data: bytes, last: int, end: int) -> list[int]:
    """The offsets from which whole instructions lead to `end`.

    As in ROPgadget, an ending may turn out to be the second half of another instruction.
    """
    starts = {end}
    for start in range(end - 2, max(last - 2 * DEPTH, -1), -2):
        if start + size_of(data[start + 1]) in starts:
            starts.add(start)
    return sorted(start for start in starts if start <= last)


def _disassemble(code: bytes, address: int) -> str | None:
    lines = list(_CAPSTONE.disasm_lite(code, address))
    if sum(size for _, size, _, _ in lines) != len(code):
        return None
    return " ; ".join(f"{mnemonic} {operands}".strip() for _, _, mnemonic, operands in lines)


def report_unprotected(image: Image) -> GadgetReport:
    """With no guarantee in force every gadget is reachable, and any computed branch is steered."""
    found = [gadget for gadget in find_gadgets(image) if not gadget.ends_in_load]
    stitchable = _stitchable(found, lambda _: True)
    return GadgetReport(found, found, _storing(found), stitchable, found, [])


def report_protected(program: Program) -> GadgetReport:
    """A gadget is reachable if it starts an untrusted function or follows a call in one."""
    code = program.code
    traces = program.untrusted.values()
    calls = [call for trace in traces for call in trace.calls]
    starts = {*program.untrusted} | {
        call.address + code.instructions[call.address].size
        for call in calls
        if not call.is_tail and program.claims.gates.get(call.target or 0) not in FAILURES
    }
    returns = {event.address for trace in traces for event in trace.exits}
    indirect = {call.address for call in calls if call.target is None}

    gadgets = list(find_gadgets(program.image))
    found = [gadget for gadget in gadgets if not gadget.ends_in_load]
    reachable = [gadget for gadget in found if gadget.address in starts]
    shadow_returns = [
        gadget
        for gadget in gadgets
        if gadget.ends_in_load and gadget.address + len(gadget.code) - 4 in returns
    ]
    stitchable = _stitchable(reachable, indirect.__contains__)
    labelled = {label + 4 for label in program.labels}
    by_pointer = [gadget for gadget in reachable if gadget.address in labelled]
    storing = _storing(reachable)
    return GadgetReport(found, reachable, storing, stitchable, by_pointer, shadow_returns)


def _stitchable(gadgets: Sequence[Gadget], can_be_steered: Callable[[int], bool]) -> list[Gadget]:
    """Those that end in a branch to another, or in a computed branch that an attacker can steer."""
    starts = {gadget.address for gadget in gadgets}

    def leads_on(gadget: Gadget) -> bool:
        address, instruction = _exit(gadget)
        if instruction.kind is Kind.BRANCH:
            target = address + (instruction.immediate or 0)
            return target in starts and target != gadget.address
        return gadget.branches() and can_be_steered(address)

    return [gadget for gadget in gadgets if leads_on(gadget)]


def _storing(gadgets: Iterable[Gadget]) -> list[Gadget]:
    return [gadget for gadget in gadgets if gadget.has_privileged_store()]


def _exit(gadget: Gadget) -> tuple[int, Instruction]:
    """The first instruction after which the gadget certainly doesn't go on, or else its last."""
    conditional = 0
    for address, instruction in gadget.instructions():
        kind = instruction.kind
        if _leaves(instruction) and not conditional and instruction.condition is None:
            return address, instruction
        conditional = (
            len(instruction.operation) - 1 if kind is Kind.IF_THEN else max(conditional - 1, 0)
        )
    return address, instruction


def _leaves(instruction: Instruction) -> bool:
    return instruction.kind in _LEAVING or PC in instruction.writes


_LEAVING = (Kind.BRANCH, Kind.BRANCH_TO_REGISTER, Kind.CALL_REGISTER, Kind.TABLE_BRANCH, Kind.TRAP)
