"""Between a `sub sp` and its probe, SP can lie below the limit. The debugger puts it there."""

from __future__ import annotations

from collections.abc import Callable

import pytest

from core import sweep
from core.boards import M4_GCC
from core.debugger import Debugger, debug
from core.emulator import KINDS, Case, Firmware

BEYOND_GUARD, DEEPEST_CALL = 128, 56
PENDSVSET = 1 << 28


@pytest.fixture
def firmware(build: Callable[..., Firmware]) -> Firmware:
    return build(M4_GCC)


def limit(firmware: Firmware, debugger: Debugger) -> int:
    """Of the running task's stack."""
    return debugger.word(debugger.word(firmware.image.symbols["kage_cpu"] + 8))


def violation(firmware: Firmware, debugger: Debugger) -> tuple[str, int]:
    """Its kind, and the exception in which it was found."""
    debugger.run_to(firmware.image.symbols["kage_recorded"])
    record = firmware.image.symbols["kage_record"]
    return KINDS[debugger.word(record + 4)], debugger.word(record + 20)


def test_probe_into_the_guard_is_never_emulated(firmware: Firmware) -> None:
    symbols = firmware.image.symbols
    with debug(firmware.command(Case("sweep_probe"))) as debugger:
        debugger.run_to(symbols["sweep_probe_store"])
        debugger.set_sp(limit(firmware, debugger) - BEYOND_GUARD)
        assert violation(firmware, debugger) == ("stack_overflow", 0)


@pytest.mark.parametrize("inner", [sweep.VANDAL, sweep.TRUSTED], ids=["untrusted", "trusted"])
@pytest.mark.parametrize("place", ["task", "main"])
def test_inner_entry_never_returns_to_a_chain_beyond_the_guard(
    firmware: Firmware, place: str, inner: tuple[int, int]
) -> None:
    """A task's frame there may have been stacked over, and a DMA may write main's."""
    symbols = firmware.image.symbols
    edge = symbols["__kage_main_stack_end" if place == "task" else "__kage_main_stack_start"]
    with debug(firmware.command(Case("sweep_interrupt", place))) as debugger:
        debugger.run_to(symbols["sweep_interrupt_round"])
        debugger.set_sp(edge - BEYOND_GUARD)
        debugger.run_to(symbols["kage_dispatch"])
        debugger.write_word(*inner)
        assert violation(firmware, debugger) == ("stack_overflow", 16 + inner[1])


def test_state_of_a_task_at_its_deepest_does_not_meet_its_frames(firmware: Firmware) -> None:
    """Both lie in the shadow of the reserve."""
    symbols = firmware.image.symbols
    with debug(firmware.command(Case("sweep_mediation_fp"))) as debugger:
        debugger.run_to(symbols["sweep_mediation_round"], 2)
        debugger.set_sp(limit(firmware, debugger) - DEEPEST_CALL)
        before = debugger.core_registers()
        debugger.run_to(symbols["__kage_mediate"] + 8)
        debugger.write_word(sweep.ICSR, PENDSVSET)
        debugger.run_to(symbols["yield_for_ever"])
        debugger.run_to(symbols["sweep_mediation_round"])
        assert debugger.core_registers() == before
