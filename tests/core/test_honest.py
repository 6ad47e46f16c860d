"""What ordinary firmware does goes on working."""

from __future__ import annotations

import re
from collections.abc import Callable

import pytest

from core import sweep
from core.boards import BOARDS, EXTERNAL, M3, M4_GCC, M7, M7_SOFT, Board
from core.emulator import Case, Firmware
from firmware import THOROUGH

Build = Callable[..., Firmware]

every_board = pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.name)
UNEXPECTED = 2
SOAK = 1_000_000 if THOROUGH else 10_000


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


@every_board
def test_naked_handler(build: Build, board: Board) -> None:
    assert build(board).run(Case("naked_interrupt")).outcome == "unharmed"


def test_interrupt_with_no_handler_gets_the_weak_one(build: Build) -> None:
    run = build(M3).run(Case("unhandled_interrupt"))
    assert (run.status, run.record) == (UNEXPECTED, None)


@every_board
@pytest.mark.parametrize("culprit", ["task", "nested"])
def test_doubles_outlast_other_code(build: Build, board: Board, culprit: str) -> None:
    assert build(board).run(Case("double_arithmetic", culprit=culprit)).outcome == "unharmed"


def test_m7_has_double_precision_and_avoids_erratum_837070(build: Build) -> None:
    """QEMU has no errata, so this reads the code."""
    code = list(sweep.listing(build(M7).image).values())
    assert any(".f64" in it.text for it in code if it.function == "multiply")
    raises = [n for n, it in enumerate(code) if it.text.startswith("msr BASEPRI_MAX")]
    assert "kage_enter_task" in {code[n].function for n in raises}
    assert {code[n - 1].text for n in raises} == {"cpsid i"}


def test_data_in_external_memory(build: Build) -> None:
    assert faults_in(build(M7), Case("external_data")) == 0


def test_code_in_external_memory(build: Build) -> None:
    firmware = build(M7_SOFT)
    assert firmware.image.symbols["__kage_vectors"] == EXTERNAL
    assert firmware.run(Case("soak"), 1000).outcome == "unharmed"
    assert firmware.run(Case("patch_code")).outcome == "protected_access"


def test_clock_enable_through_the_bit_band(build: Build) -> None:
    assert faults_in(build(M4_GCC), Case("clock_by_bit_band")) == 0


def test_own_mpu_region_gets_its_attributes(build: Build) -> None:
    assert faults_in(build(M7), Case("uncached_region")) == 0


@every_board
def test_soak(build: Build, board: Board, capsys: pytest.CaptureFixture[str]) -> None:
    run = build(board).run(Case("soak"), SOAK, timeout=120 + SOAK // 200)
    assert run.outcome == "unharmed"
    switches, interrupts, tasks = map(int, re.findall(r"\d+", run.output))
    assert min(switches, interrupts) >= SOAK and tasks >= SOAK / 200
    with capsys.disabled():
        print(f"\n{board.name}: {run.output.strip()}")
