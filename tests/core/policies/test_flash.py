"""Flash above the image may be erased and programmed. The image and the option bytes may not."""

from __future__ import annotations

import pytest

from core.policies.bench import Bench, Denied
from core.policies.chips import F1, F4_ETHERNET, F7, F769, FLASH, G4, H7, H7_ETHERNET, L4, WB, K

with_drivers = pytest.mark.parametrize("chip", [L4, F7, H7], ids=str)

L4_OPTIONS, TWO_BANKS = 0x40022020, 3 << 21
F4_OPTIONS = 0x40023C14
F1_OPTIONS, F1_FIRST_BANK_BOOTS = 0x4002201C, 1 << 5
# The bank and the number of the last erase unit.
LAST = {"L4": (1, 255), "F7": (0, 7), "H7": (1, 7)}


def set_control(bench: Bench, value: int, bank: int = 0) -> None:
    flash = bench.model.flash[bank]
    bench.store(flash.base + flash.control, value)


@with_drivers
def test_hal_erases_and_programs_above_the_image(bench: Bench) -> None:
    bench.model.words[L4_OPTIONS] = TWO_BANKS
    assert bench.call("flash_erase", *LAST[bench.chip.family]) == 0
    assert len(bench.model.erases) == 1
    address = FLASH + bench.chip.flash_bytes - 32
    assert bench.call("flash_program", address) == 0
    assert (address, 0) in bench.model.stores


@with_drivers
@pytest.mark.parametrize("function", ["flash_erase", "flash_erase_all"])
def test_hal_may_not_erase_the_image(bench: Bench, function: str) -> None:
    with pytest.raises(Denied):
        bench.call(function, 0, 0)
    assert bench.model.erases == []


@pytest.mark.parametrize("chip", [L4], ids=str)
def test_data_flash_starts_at_the_first_page_that_holds_none_of_the_image(bench: Bench) -> None:
    bench.model.words[L4_OPTIONS] = TWO_BANKS
    last_of_image = (bench.symbols["__kage_image_end"] - 1 - FLASH) // (4 * K)
    assert bench.call("flash_erase", 0, last_of_image + 1) == 0
    with pytest.raises(Denied):
        bench.call("flash_erase", 0, last_of_image)


@with_drivers
def test_image_may_not_be_programmed(bench: Bench) -> None:
    set_control(bench, 2 if bench.chip is H7 else 1)
    for address in [FLASH, FLASH + 0x800, bench.symbols["__kage_image_end"] - 1 & ~3]:
        for size in [1, 2, 4]:
            with pytest.raises(Denied):
                bench.store(address, 0, size)
    assert all(address >= 0x40000000 for address, _ in bench.model.stores)


@with_drivers
def test_option_bytes_stay_locked(bench: Bench) -> None:
    bench.model.words.update({F4_OPTIONS: 1, 0x52002018: 1})
    if bench.chip is L4:
        bench.model.words[0x40022014] |= 1 << 30
    with pytest.raises(Denied):
        bench.call("flash_unlock_options")


@with_drivers
def test_erase_may_not_start_by_a_narrow_store(bench: Bench) -> None:
    flash = bench.model.flash[0]
    byte = (flash.start.bit_length() - 1) // 8
    with pytest.raises(Denied):
        bench.store(flash.base + flash.control + byte, flash.start >> 8 * byte, size=1)


@pytest.mark.parametrize("chip", [G4], ids=str)
def test_page_numbers_that_would_wrap_onto_the_image(bench: Bench) -> None:
    erase, second_bank = 1 << 16 | 2, 1 << 11
    for options, control in [(TWO_BANKS, 128 << 3), (0, 128 << 3), (0, second_bank)]:
        bench.model.words[L4_OPTIONS] = options
        with pytest.raises(Denied):
            set_control(bench, erase | control)
    bench.model.words[L4_OPTIONS] = TWO_BANKS
    set_control(bench, erase | second_bank)
    set_control(bench, erase | 127 << 3)
    assert len(bench.model.erases) == 2


@pytest.mark.parametrize("chip", [F769], ids=str)
def test_sector_sizes_follow_the_option_bytes(bench: Bench) -> None:
    one_bank, erase = 1 << 29, 1 << 16 | 2
    bench.model.words[F4_OPTIONS] = one_bank
    set_control(bench, erase | 11 << 3)
    for control in [12 << 3, 16 << 3]:
        with pytest.raises(Denied):
            set_control(bench, erase | control)


@pytest.mark.parametrize("chip", [H7], ids=str)
def test_waiting_erase_keeps_its_sector(bench: Bench) -> None:
    flash = bench.model.flash[0]
    bench.model.words[flash.base + flash.control] = flash.start | 7 << 8 | 4
    with pytest.raises(Denied):
        set_control(bench, 4)


@pytest.mark.parametrize("chip", [F1], ids=str)
def test_erase_by_address(bench: Bench) -> None:
    erase = 1 << 6 | 2
    bench.model.words[F1_OPTIONS] = F1_FIRST_BANK_BOOTS
    for bank, address, allowed in [
        (0, FLASH + 256 * K, True),
        (1, FLASH + 512 * K, True),
        (0, FLASH, False),
        (0, FLASH + 512 * K, False),
        (1, FLASH, False),
    ]:
        register = bench.model.flash[bank].base + 0x14
        bench.store(register, address)
        if allowed:
            set_control(bench, erase, bank)
            assert bench.model.read(register) == address
        else:
            with pytest.raises(Denied):
                set_control(bench, erase, bank)


@pytest.mark.parametrize("chip", [F4_ETHERNET, H7_ETHERNET], ids=str)
def test_beside_ethernet_programming_needs_a_write_protected_image(bench: Bench) -> None:
    on_h7 = bench.chip is H7_ETHERNET
    register, shift, program = (0x52002038, 0, 2) if on_h7 else (F4_OPTIONS, 16, 1)
    bench.model.words[register] = 0xFF << shift
    with pytest.raises(Denied):
        set_control(bench, program)
    bench.model.words[register] = 0xFC << shift
    set_control(bench, program)


@pytest.mark.parametrize(
    ("chip", "register", "one_boots", "either_boots"),
    [
        (L4, L4_OPTIONS, TWO_BANKS, TWO_BANKS | 1 << 20),
        (F769, F4_OPTIONS, 1 << 28, 0),
        (F1, F1_OPTIONS, F1_FIRST_BANK_BOOTS, 0),
    ],
    ids=["L4", "F7", "F1"],
)
def test_nothing_is_programmed_while_either_bank_may_boot(
    bench: Bench, register: int, one_boots: int, either_boots: int
) -> None:
    bench.model.words[register] = one_boots
    set_control(bench, 1)
    bench.model.words[register] = either_boots
    with pytest.raises(Denied):
        set_control(bench, 1)


@pytest.mark.parametrize("chip", [L4], ids=str)
def test_flash_can_be_called_programmed_but_not_empty(bench: Bench) -> None:
    """An empty flash makes a reset start the bootloader in ROM. A 1 toggles the flag."""
    status, empty, errors = 0x40022010, 1 << 17, 0xFA
    bench.store(status, empty | errors)
    bench.model.words[status] = empty
    bench.store(status, empty)
    assert bench.model.stores == [(status, errors), (status, empty)]
    with pytest.raises(Denied):
        bench.store(status + 2, empty >> 16, size=1)


@pytest.mark.parametrize("chip", [WB], ids=str)
def test_latency_may_change_but_not_the_empty_flag_beside_it(bench: Bench) -> None:
    access_control = bench.model.flash[0].base
    bench.store(access_control, 3)
    with pytest.raises(Denied):
        bench.store(access_control, 1 << 16 | 3)
