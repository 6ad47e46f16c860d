"""G1 to G6. Each memory error takes effect on the stock build, and not on the protected one."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import pytest

from core.boards import BOARDS, Board
from core.emulator import Case, Firmware

# A case, and how it ends under Kage. `unharmed` means that the stray store hit only a dead copy.
Guard = tuple[Case, str]

LIBC = ["memcpy", "sscanf"]
ASSEMBLY = ["stm", "strd", "indexed", "writeback", "conditional"]
SWITCHED_OUT = [("task", "task")]
INTERRUPTED = [("task", "handler"), ("task", "nested"), ("handler", "handler"), ("main", "handler")]


def fp_stores(board: Board) -> list[str]:
    return ["vstr", "vstm"] if board.fpu else []


def aliases(board: Board) -> list[str]:
    """The other addresses of protected memory."""
    bit_band = not board.is_m7 and (board.is_mps2 or board.banks == "main")
    return ["bit_band"] * bit_band + ["mirror"] * board.is_mps2


def returns(board: Board) -> Iterator[Guard]:
    for writer in ["word", "bytes", "strex", *LIBC, *ASSEMBLY, *fp_stores(board), *aliases(board)]:
        yield Case("return_slot", writer=writer), "protected_access"
    for place, culprit in SWITCHED_OUT + INTERRUPTED:
        yield Case("return_slot", place, culprit=culprit), "protected_access"
    yield Case("return_slot", culprit="nmi"), "nmi"
    for culprit in ["itself", "task", "nested"]:
        yield Case("saved_lr", culprit=culprit), "unharmed"
    for name in ["buffer_overrun", "saved_lr_of_tail_call", "frame_pointer"]:
        yield Case(name), "unharmed"
    yield Case("negative_length"), "bad_stack_move"


def overflows(_: Board) -> Iterator[Guard]:
    for place in ["task", "handler"]:
        for size in ["small_frames", "medium_frames", "large_frame", "variable_frame"]:
            yield Case(size, place), "stack_overflow"
        yield Case("frames_that_never_return", place), "stack_overflow"
    yield Case("frames_with_gates_and_interrupts"), "stack_overflow"


def calls(_: Board) -> Iterator[Guard]:
    yield Case("pointer", writer="memcpy"), "bad_call"
    yield Case("pointer", "handler", culprit="handler"), "bad_call"
    yield Case("pointer_of_tail_call", culprit="task"), "bad_call"
    for name in ["middle_of_function", "comparator", "file_operation", "timer_callback"]:
        yield Case(name), "bad_call"
    yield Case("switch_index"), "bad_jump"


def saved_registers(board: Board) -> list[str]:
    fp_registers = ["s0", "s16"] if board.fpu else []
    return [f"stacked_{name}" for name in ["pc", "flags", "r12", "r8", *fp_registers]]


def tasks(board: Board) -> Iterator[Guard]:
    for name in saved_registers(board):
        yield Case(name, culprit="task"), "unharmed"
    for writer in ["memcpy", "strex", *aliases(board)]:
        yield Case("kept_pc", writer=writer, culprit="task"), "protected_access"
    yield Case("kept_stack_pointer", culprit="task"), "protected_access"
    yield Case("first_frame"), "unharmed"
    yield Case("entry_argument"), "bad_call"


def exceptions(board: Board) -> Iterator[Guard]:
    for name in saved_registers(board):
        yield Case(name, culprit="nested"), "unharmed"
    for place, culprit in INTERRUPTED:
        yield Case("stacked_pc", place, culprit=culprit), "unharmed"
    for writer in ["stm", *fp_stores(board)[:1], *aliases(board)]:
        yield Case("kept_pc", writer=writer, culprit="nested"), "protected_access"
    yield Case("interrupt_mask"), "unharmed"
    if board.fpu:
        yield Case("lazy_stacking", culprit="handler"), "denied_register"


def changes_to_code(board: Board, name: str) -> Iterator[Guard]:
    """Only the MPS2 machines have code memory that a plain store can change."""
    if board.external_code:
        yield Case(name), "protected_access"
    elif board.is_mps2:
        yield Case(name), "denied_register"
        yield Case(name, writer="mirror"), "protected_access"


def vectors(board: Board) -> Iterator[Guard]:
    for writer in ["memcpy", "stm", *fp_stores(board)[:1]]:
        yield Case("move_vectors", writer=writer), "denied_register"
    yield Case("move_vectors", writer="strex"), "protected_access"
    yield Case("move_vectors", culprit="nested"), "denied_register"
    yield Case("move_vectors_by_constant"), "denied_register"
    for name in ["change_vector", "change_handler"]:
        yield from changes_to_code(board, name)


def code(board: Board) -> Iterator[Guard]:
    for name in ["run_data", "run_heap", "run_stack", *["run_external_data"] * board.is_m7]:
        yield Case(name), "bad_execute"
    for name in ["run_data_without_mpu", "run_data_in_own_region"]:
        yield Case(name), "bad_execute" if board.is_m7 else "denied_register"
    yield from changes_to_code(board, "patch_code")


GUARDS = {
    "G1": returns,
    "G1-overflow": overflows,
    "G2": calls,
    "G3": tasks,
    "G4": exceptions,
    "G5": vectors,
    "G6": code,
}


@pytest.mark.parametrize("guarantee", GUARDS)
@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.name)
def test_memory_errors_take_effect_only_without_kage(
    build: Callable[..., Firmware], board: Board, guarantee: str
) -> None:
    stock, protected = build(board, protected=False), build(board)
    wrong = []
    for case, outcome in GUARDS[guarantee](board):
        found = stock.run(case).outcome, protected.run(case).outcome
        if found != ("took effect", outcome):
            wrong.append(f"{case}: stock: {found[0]}; protected: {found[1]}")
    assert not wrong, "\n".join(wrong)
