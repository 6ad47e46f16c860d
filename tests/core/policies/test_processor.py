"""The processor's own registers, its caches and MPU, and the remapping of memory."""

from __future__ import annotations

import pytest

from core.policies.bench import Bench, Denied
from core.policies.chips import F7, H7, L4

with_drivers = pytest.mark.parametrize("chip", [L4, F7, H7], ids=str)
with_caches = pytest.mark.parametrize("chip", [F7, H7], ids=str)

CCR, DATA_CACHE = 0xE000ED14, 1 << 16
SHCSR, CCSIDR = 0xE000ED24, 0xE000ED80
MPU_CONTROL, MPU_ATTRIBUTES = 0xE000ED94, 0xE000EDA0
INVALIDATE_LINE, INVALIDATE_SET = 0xE000EF5C, 0xE000EF60
CLEAN_LINE, FLUSH_LINE, FLUSH_SET = 0xE000EF68, 0xE000EF70, 0xE000EF74
FOUR_WAYS_OF_TWO_SETS = 1 << 13 | 3 << 3

DANGEROUS = {
    "vector table": (0xE000ED08, 0x20000000),
    "clearing the active exceptions": (0xE000ED0C, 0x05FA0002),
    "reset of the processor alone": (0xE000ED0C, 0x05FA0001),
    "thread mode from a nested handler": (CCR, 1),
    "ignoring bus faults": (CCR, 1 << 8),
    "debug monitor": (0xE000EDFC, 1 << 16),
    "halting debug": (0xE000EDF0, 0xA05F0003),
    "no stacking of FP state": (0xE000EF34, 0),
    "FP state left out of frames": (0xE000E008, 1 << 8),
    "address of lazy FP state": (0xE000EF38, 0x20000000),
    "flash patch unit": (0xE0002004, 0x20000000),
    "tightly coupled memory": (0xE000EF94, 0),
}


def stored_at(bench: Bench, address: int) -> list[int]:
    return [value for at, value in bench.model.stores if at == address]


def turn_caches_on(bench: Bench) -> None:
    bench.model.words[CCSIDR] = FOUR_WAYS_OF_TWO_SETS
    bench.call("caches_on")
    bench.model.stores.clear()


@with_drivers
def test_hal_sets_up_interrupts_sleep_and_tracing(bench: Bench) -> None:
    assert bench.call("processor_set_up") == 0
    assert bench.model.read(0xE000E014) == 15999
    assert bench.model.read(0xE000E400 + 37, 1) == 0x50


@with_drivers
def test_dangerous_stores_are_denied(bench: Bench) -> None:
    for name, (address, value) in DANGEROUS.items():
        with pytest.raises(Denied):
            bench.store(address, value)
        assert bench.model.stores == [], name


@with_drivers
def test_no_exception_can_be_made_active_or_inactive(bench: Bench) -> None:
    bench.model.words[SHCSR] = 1 << 11
    bench.store(SHCSR, 7 << 16 | 1 << 10)
    bench.store(SHCSR, 0, size=2)
    assert bench.model.read(SHCSR) == 7 << 16 | 1 << 11


@pytest.mark.parametrize("chip", [L4], ids=str)
def test_system_flash_may_be_mapped_but_banks_not_swapped_nor_sram_erased(bench: Bench) -> None:
    remap, sram_control = 0x40010000, 0x40010018
    bench.store(remap, 1)
    swap_by_bit_band = 0x42000000 + 32 * 0x10000 + 4 * 8
    for store in [(remap, 1 << 8), (remap + 1, 1, 1), (swap_by_bit_band, 1), (sram_control, 1)]:
        with pytest.raises(Denied):
            bench.store(*store)


@pytest.mark.parametrize("chip", [F7], ids=str)
def test_clock_of_the_shadow_stays_on(bench: Bench) -> None:
    enables, dtcm = 0x40023830, 1 << 20
    bench.model.words[enables] = dtcm
    bench.store(enables, dtcm | 1)
    with pytest.raises(Denied):
        bench.store(enables, 1)


@with_caches
def test_only_plain_data_is_invalidated_without_being_cleaned(bench: Bench) -> None:
    turn_caches_on(bench)
    assert bench.model.read(CCR) == 3 << 16
    kept = [bench.area("shadow").start + 64 & ~31, bench.area("main stack").start]
    for line in [bench.data.start, *kept]:
        bench.call("invalidate", line, 32)
    bench.call("invalidate_all")
    assert stored_at(bench, INVALIDATE_LINE) == [bench.data.start]
    assert stored_at(bench, FLUSH_LINE) == kept
    assert (stored_at(bench, INVALIDATE_SET), len(stored_at(bench, FLUSH_SET))) == ([], 8)


@pytest.mark.parametrize("chip", [H7], ids=str)
def test_record_leaves_the_cache_and_the_rams_write_buffer(bench: Bench) -> None:
    other = next(at for name, at in bench.symbols.items() if name.startswith("kage_other_word"))
    bench.core.cpu.mem_write(other, b"\xff")
    bench.core.call("kage_write_back", bench.data.start + 28, 40)
    assert stored_at(bench, CLEAN_LINE) == list(bench.data[:96:32])
    assert other % 8 == 0 and bench.core.cpu.mem_read(other, 1) == b"\0"


@with_caches
def test_data_cache_is_written_back_before_it_goes_off(bench: Bench) -> None:
    turn_caches_on(bench)
    bench.store(CCR, 0)
    addresses = [address for address, _ in bench.model.stores]
    assert addresses[: addresses.index(CCR)].count(FLUSH_SET) == 8


@with_caches
def test_own_region_over_protected_memory_turns_the_cache_off_instead(bench: Bench) -> None:
    turn_caches_on(bench)
    bench.call("uncached_region", 0x20000000, 28)
    bench.call("caches_on")
    assert stored_at(bench, MPU_ATTRIBUTES) == stored_at(bench, MPU_CONTROL) == []
    assert not bench.model.read(CCR) & DATA_CACHE
