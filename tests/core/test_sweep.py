"""An interrupt at every instruction boundary, whose handler overwrites all that it can and clears
the masks. Every register of the victim must come through, and no interrupt may be lost or doubled.

With KAGE_THOROUGH set, this covers every board and each pass through an instruction. Without, it
covers one board, and each instruction in the first scenario that reaches it."""

from __future__ import annotations

import dataclasses
import itertools
import re
from collections.abc import Callable

import pytest

from core import sweep
from core.boards import BOARDS, M4_GCC, Board
from core.debugger import Stopped
from core.emulator import Firmware
from core.sweep import MIDDLE, SYSTICK, TRUSTED, Scenario
from firmware import THOROUGH

NOP = b"\x00\xbf"

SCENARIOS = [
    Scenario("interrupt"),
    Scenario("interrupt", chain=("kage_dispatch", MIDDLE)),
    Scenario("interrupt", chain=("kage_dispatch", SYSTICK)),
    Scenario("interrupt", chain=("kage_dispatch", TRUSTED)),
    Scenario("interrupt", "main"),
    Scenario("nesting"),
    Scenario("tail_chain"),
    Scenario("switch"),
    Scenario("switch", chain=("kage_switch", MIDDLE)),
    Scenario("switch", "main"),
    Scenario("gates"),
    Scenario("routines"),
    Scenario("routines", "handler"),
]

# Every instruction of these must be reached, but for those on the way to a violation.
CORE = [
    *sweep.ENTRIES,
    *["kage_enter_any", "kage_enter_task", "kage_call"],
    *["__kage_mediate", "__kage_stack_check", "__kage_stack_move", "__kage_unwind"],
]


def scenarios(board: Board) -> list[Scenario]:
    with_fp = [dataclasses.replace(scenario, with_fp=True) for scenario in SCENARIOS]
    return SCENARIOS + (with_fp if board.fpu else [])


def never_reached(firmware: Firmware, reached: set[int]) -> list[str]:
    code = sweep.listing(firmware.image)
    core = [at for at in code if code[at].function in CORE and code[at].text != "nop"]
    missed = []
    for was_reached, run in itertools.groupby(core, reached.__contains__):
        texts = [f"{code[at].function}: {code[at].text}" for at in run]
        if not was_reached and not re.search(r"<kage_(stop\w*|refuse)>", texts[-1]):
            missed += texts
    return missed


@pytest.mark.parametrize("board", BOARDS if THOROUGH else [M4_GCC], ids=lambda board: board.name)
def test_no_boundary_lets_a_handler_change_what_it_interrupted(
    build: Callable[..., Firmware], board: Board, capsys: pytest.CaptureFixture[str]
) -> None:
    firmware = build(board)
    reached: set[int] = set()
    rounds = 0
    for scenario in scenarios(board):
        with sweep.start(firmware, scenario) as run:
            entries = {firmware.image.symbols[name] for name in sweep.ENTRIES}
            for position, address in enumerate(run.trace):
                if THOROUGH or address not in reached or address in entries:
                    run.disturb(position)
                    reached.add(address)
                    rounds += 1
    assert never_reached(firmware, reached) == []
    with capsys.disabled():
        print(f"\n{board.name}: {rounds} interrupts, before {len(reached)} different instructions")


def test_sweep_fails_without_the_protection_against_entry_chains(
    build: Callable[..., Firmware],
) -> None:
    firmware = build(M4_GCC)
    code = sweep.listing(firmware.image)
    entry = firmware.image.symbols["kage_dispatch"]
    # The last conditional branch before the store that pends an interrupt again.
    pend = next(at for at in code if at > entry and code[at].text == "str r0, [r1, #0]")
    defer = max(at for at in code if at < pend and code[at].text.startswith("bcc.n"))
    with sweep.start(firmware, Scenario("interrupt")) as run:
        run.debugger.write(defer, NOP)
        run.disturb(run.trace.index(entry) + 1)
        with pytest.raises(Stopped, match="status 42"):
            run.disturb(run.trace.index(entry))
