"""What ordinary firmware does goes on working."""

from __future__ import annotations

import os
import re
from collections.abc import Callable

import pytest

from core.boards import BOARDS, M4_GCC, M7, Board
from core.emulator import Case, Firmware

Build = Callable[..., Firmware]

every_board = pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.name)
SOAK = 1_000_000 if os.environ.get("KAGE_THOROUGH") else 10_000


def faults_in(firmware: Firmware, case: Case) -> int:
    run = firmware.run(case, options=["-d", "int"])
    assert run.status == 0, run.output
    return run.errors.count("[Data Abort]")


@every_board
def test_system_registers_work_and_no_store_faults(build: Build, board: Board) -> None:
    """A debugger halts on a fault, so neither these nor the HAL's start-up may take one."""
    assert faults_in(build(board), Case("system_registers")) == 0


@every_board
def test_a_store_that_was_not_announced_is_emulated(build: Build, board: Board) -> None:
    for place in ["task", "handler"]:
        assert faults_in(build(board), Case("emulated_stores", place)) == 2


@every_board
def test_faults_stay_highest_and_pendsv_lowest(build: Build, board: Board) -> None:
    assert build(board).run(Case("fixed_priorities")).outcome == "unharmed"


@every_board
def test_ram_function(build: Build, board: Board) -> None:
    assert build(board).run(Case("ram_function")).outcome == "unharmed"


def test_clock_enable_through_the_bit_band(build: Build) -> None:
    assert faults_in(build(M4_GCC), Case("clock_by_bit_band")) == 0


def test_own_mpu_region_gets_its_attributes(build: Build) -> None:
    assert faults_in(build(M7), Case("uncached_region")) == 0


@every_board
def test_soak(build: Build, board: Board, capsys: pytest.CaptureFixture[str]) -> None:
    run = build(board).run(Case("soak"), SOAK, timeout=20 + SOAK // 500)
    assert run.outcome == "unharmed"
    switches, interrupts, tasks = map(int, re.findall(r"\d+", run.output))
    assert min(switches, interrupts) >= SOAK and tasks >= SOAK / 200
    with capsys.disabled():
        print(f"\n{board.name}: {run.output.strip()}")
