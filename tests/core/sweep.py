"""Raises the vandal's interrupt at each instruction boundary of a victim's round, one a round."""

from __future__ import annotations

import contextlib
import functools
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from core.debugger import Debugger, debug
from core.emulator import Case, Firmware
from firmware import Image

ICSR, STIR = 0xE000ED04, 0xE000EF00
MIDDLE = STIR, 11
VANDAL = STIR, 12
TRUSTED = STIR, 13
SYSTICK = ICSR, 1 << 26
ENTRIES = ["kage_switch", "kage_dispatch", "kage_dispatch_trusted"]
# QEMU's numbers for d0 to d15 and FPSCR.
FP_REGISTERS = range(26, 43)


@dataclass(frozen=True)
class Instruction:
    function: str
    text: str


@functools.cache
def listing(image: Image) -> dict[int, Instruction]:
    command = ["arm-none-eabi-objdump", "-d", "--no-show-raw-insn", str(image.path)]
    found, function = {}, ""
    for line in subprocess.check_output(command, text=True).splitlines():
        if label := re.fullmatch(r"\w+ <(.+)>:", line):
            function = label[1]
        elif code := re.match(r" *(\w+):\t([a-z].*)", line):
            found[int(code[1], 16)] = Instruction(function, " ".join(code[2].split()))
    return found


@dataclass(frozen=True)
class Scenario:
    victim: str
    place: str = "task"
    with_fp: bool = False
    # An entry, and the store that raises a second interrupt before its first instruction.
    chain: tuple[str, tuple[int, int]] | None = None


class Sweep:
    def __init__(self, firmware: Firmware, scenario: Scenario, debugger: Debugger) -> None:
        self.debugger = debugger
        self._scenario = scenario
        self._symbols = firmware.image.symbols
        self._listing = listing(firmware.image)
        self._round = self._symbols[f"sweep_{scenario.victim}_round"]
        # The first round sets up what later ones find in place.
        debugger.run_to(self._round, 2)
        before = self._runs()
        self.trace = self._trace()
        self._expected = self._state(before)

    def _runs(self) -> list[int]:
        """Of the low, middle and trusted handlers, the tick, and the vandal."""
        low, names = self._symbols["end"], ["trusted_runs", "kage_xTickCount"]
        counters = [low, low + 4, *(self._symbols[name] for name in names), low + 8]
        return [self.debugger.word(address) for address in counters]

    def _state(self, runs_before: list[int]) -> tuple[list[str], list[int]]:
        registers = [self.debugger.core_registers()]
        if self._scenario.with_fp:
            registers += map(self.debugger.register, FP_REGISTERS)
        runs = [now - then for now, then in zip(self._runs(), runs_before)]
        return [value.hex() for value in registers], runs

    def _begin_round(self) -> None:
        self.debugger.step()
        if self._scenario.chain:
            entry, store = self._scenario.chain
            self.debugger.run_to(self._symbols[entry])
            self.debugger.write_word(*store)

    def _trace(self) -> list[int]:
        """The instructions that a round executes. A step that only takes an interrupt is none."""
        entries = {self._symbols[name] for name in ENTRIES}
        trace = []
        self._begin_round()
        pc = self.debugger.pc
        while pc != self._round:
            self.debugger.step()
            last, pc = pc, self.debugger.pc
            if pc not in entries or self._listing[last].text.startswith("bx"):
                trace.append(last)
        return trace

    def disturb(self, position: int) -> None:
        """Runs a round with the vandal's interrupt before this instruction of the trace."""
        address = self.trace[position]
        before = self._runs()
        self._begin_round()
        self.debugger.run_to(address, self.trace[: position + 1].count(address))
        self.debugger.write_word(*VANDAL)
        self.debugger.run_to(self._round)
        before[-1] += 1
        assert self._state(before) == self._expected, f"before {self._listing[address]}"


@contextlib.contextmanager
def start(firmware: Firmware, scenario: Scenario) -> Iterator[Sweep]:
    case = Case(f"sweep_{scenario.victim}{'_fp' * scenario.with_fp}", scenario.place)
    with debug(firmware.command(case)) as debugger:
        yield Sweep(firmware, scenario, debugger)
