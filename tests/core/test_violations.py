"""The record, the hook, the response, and the way out to a bootloader."""

from __future__ import annotations

from collections.abc import Callable

import pytest

from core import sweep
from core.boards import M3, M4_GCC, M7, Board
from core.emulator import Case, Firmware

Build = Callable[..., Firmware]

each_core = pytest.mark.parametrize("board", [M3, M4_GCC, M7], ids=lambda board: board.name)
VTOR = 0xE000ED08
CULPRIT_EXCEPTION = 16 + 8
IN_BOOTLOADER = 43


@each_core
@pytest.mark.parametrize(
    ("culprit", "task", "exception"),
    [("itself", "case", 0), ("task", "culprit", 0), ("nested", "case", CULPRIT_EXCEPTION)],
)
def test_record_names_the_store(
    build: Build, board: Board, culprit: str, task: str, exception: int
) -> None:
    firmware = build(board)
    run = firmware.run(Case("hook_runs", culprit=culprit))
    assert (record := run.record)
    assert (record.kind, record.address, record.detail) == ("denied_register", VTOR, 0x20000000)
    assert (record.task, record.exception) == (task, exception)
    assert sweep.listing(firmware.image)[record.pc].function == "word"
    assert run.status == 107, "the hook did not see the record"


@each_core
@pytest.mark.parametrize("case", ["hook_violates", "hook_calls_kernel", "hook_switches_tasks"])
def test_hook_can_neither_resume_nor_replace_the_record(
    build: Build, board: Board, case: str
) -> None:
    run = build(board).run(Case(case))
    assert run.outcome == "denied_register"
    assert run.errors.count("kage-violation") == 1


@each_core
def test_record_survives_the_reset(build: Build, board: Board) -> None:
    assert build(board).run(Case("record_survives_reset"), reports=False).outcome == "unharmed"


@each_core
def test_ordinary_crash_reaches_the_projects_own_handler(build: Build, board: Board) -> None:
    run = build(board).run(Case("crash"))
    assert run.record and run.record.kind == "fault"
    assert run.status == 3


@each_core
@pytest.mark.parametrize(
    ("case", "kind"),
    [("null_call", "bad_call"), ("task_returns", "task_returned"), ("noreturn_returns", "trap")],
)
def test_kind(build: Build, board: Board, case: str, kind: str) -> None:
    assert build(board).run(Case(case)).outcome == kind


def test_boot_stops_on_an_mpu_with_fewer_regions_than_planned(build: Build) -> None:
    options = ["-global", "cortex-m7-arm-cpu.pmsav7-dregion=8"]
    record = build(M7).run(Case("system_registers"), options=options).record
    assert record and (record.kind, record.detail) == ("bad_boot", 8)


@each_core
@pytest.mark.parametrize("case", ["leave", "leave_unedited"])
def test_leaving_starts_the_bootloader_on_a_fresh_chip(
    build: Build, board: Board, case: str
) -> None:
    assert build(board).run(Case(case), board.updater).status == IN_BOOTLOADER


@pytest.mark.parametrize("case", ["leave", "leave_unedited"])
def test_leaving_for_any_other_place_is_a_violation(build: Build, case: str) -> None:
    assert build(M3).run(Case(case), M3.origin).outcome == "bad_exit"
