"""The other bus masters. The pinned packages lack ST's drivers for the DMA2D and SDMMC, so those
tests make the stores that the drivers make."""

from __future__ import annotations

import pytest

from core.policies.bench import Bench, Denied
from core.policies.chips import F4_ETHERNET, F7, F7_RISKY, H7, H7_ETHERNET, L4

DMA2D = {"L4": 0x4002B000, "F7": 0x4002B000, "H7": 0x52001000}
SDMMC = {"L4": 0x50062400, "H7": 0x52007000}
CMD, DLEN, DCTRL, STA, IDMACTRL, IDMABSIZE, IDMABASE0, IDMABASE1 = (
    0x0C, 0x28, 0x2C, 0x34, 0x50, 0x54, 0x58, 0x5C,
)  # fmt: skip
READ_BLOCKS = 1 << 12 | 1 << 6 | 18
FROM_CARD = 2
USB_CONFIGURATION, ETHERNET_DESCRIPTORS = 0x40040008, 0x4002900C

with_dma2d = pytest.mark.parametrize("chip", [L4, F7, H7], ids=str)
with_sdmmc = pytest.mark.parametrize("chip", [L4, H7], ids=str)


def end_of_data(bench: Bench) -> int:
    return bench.data.stop if bench.chip is H7 else bench.area("main stack").start - 64


def fill(bench: Bench, address: int, width: int, lines: int, gap: int = 0, form: int = 2) -> None:
    base = DMA2D[bench.chip.family]
    bench.model.words[base] = 0
    for offset, value in [(0x34, form), (0x40, gap), (0x44, width << 16 | lines), (0x3C, address)]:
        bench.store(base + offset, value)
    bench.store(base, 3 << 16 | 1)


@with_dma2d
def test_dma2d_rectangle_may_reach_the_end_of_data_and_no_further(bench: Bench) -> None:
    corner = end_of_data(bench) - 2 * (9 * 30 + 20)
    fill(bench, corner, width=20, lines=10, gap=10)
    for larger in [(21, 10, 10, 2), (20, 11, 10, 2), (20, 10, 11, 2), (20, 10, 10, 0)]:
        with pytest.raises(Denied):
            fill(bench, corner, *larger)
    with pytest.raises(Denied):
        fill(bench, bench.data.start, width=0x3FFF, lines=0xFFFF, gap=0xC001, form=0)


@with_dma2d
@pytest.mark.parametrize("mode", [0, 4])
def test_dma2d_copy_counts_in_the_format_that_it_reads(bench: Bench, mode: int) -> None:
    """Older chips ignore the mode's third bit. The input format is ARGB8888 from reset."""
    fill(bench, end_of_data(bench) - 2 * 64, width=8, lines=8)
    with pytest.raises(Denied):
        bench.store(DMA2D[bench.chip.family], mode << 16 | 1)


@with_dma2d
def test_dma2d_keeps_its_target_while_it_runs(bench: Bench) -> None:
    output = DMA2D[bench.chip.family] + 0x3C
    fill(bench, bench.data.start, width=4, lines=4)
    bench.store(output, bench.area("shadow").start)
    assert bench.model.read(output) == bench.data.start


def sd_transfer(bench: Bench, buffer: int, length: int, direction: int = FROM_CARD) -> None:
    """Some releases of the driver enable the DMA before they give it its buffer."""
    base = SDMMC[bench.chip.family]
    bench.model.words[base + CMD] = 0
    stores = [(DLEN, length), (DCTRL, 0x90 | direction), (IDMACTRL, 1), (IDMABASE0, buffer)]
    for offset, value in [*stores, (CMD, READ_BLOCKS)]:
        bench.store(base + offset, value)


@with_sdmmc
def test_sd_card_may_fill_data_and_be_sent_anything(bench: Bench) -> None:
    sd_transfer(bench, end_of_data(bench) - 1024, 1024)
    sd_transfer(bench, bench.area("stack arena").start, 1024, direction=0)
    for buffer in [end_of_data(bench) - 512, bench.area("shadow").start]:
        with pytest.raises(Denied):
            sd_transfer(bench, buffer, 1024)


@with_sdmmc
def test_sd_transfer_in_progress_stays_within_data(bench: Bench) -> None:
    base, shadow = SDMMC[bench.chip.family], bench.area("shadow").start
    sd_transfer(bench, bench.data.start, 512)
    bench.model.words.update({base + CMD: 0, base + STA: 1 << 12, base + IDMABSIZE: 512})
    bench.store(base + IDMABASE1, shadow)
    for offset, value in [(IDMABASE0, shadow), (IDMACTRL, 3), (DCTRL, 0x9C | FROM_CARD)]:
        with pytest.raises(Denied):
            bench.store(base + offset, value)
    bench.store(base + DLEN, 0x1FFFFFF)
    assert bench.model.read(base + DLEN) == 512


@with_sdmmc
def test_sd_transfer_may_not_turn_round(bench: Bench) -> None:
    sd_transfer(bench, bench.area("shadow").start, 512, direction=0)
    with pytest.raises(Denied):
        bench.store(SDMMC[bench.chip.family] + DCTRL, 0x90 | FROM_CARD)


@pytest.mark.parametrize("chip", [F7, H7], ids=str)
def test_usb_works_without_its_dma_and_ethernet_dma_is_closed(bench: Bench) -> None:
    bench.store(USB_CONFIGURATION, 1)
    for address, value, size in [
        (USB_CONFIGURATION, 1 << 5, 4),
        (USB_CONFIGURATION, 1 << 5, 1),
        (ETHERNET_DESCRIPTORS, bench.data.start, 4),
    ]:
        with pytest.raises(Denied):
            bench.store(address, value, size)


@pytest.mark.parametrize("chip", [F7], ids=str)
def test_drivers_start_usb_but_no_dma_that_kage_cannot_confine(bench: Bench) -> None:
    assert bench.call("usb_start", False) == 0
    for function in ["usb_start", "ethernet_start"]:
        with pytest.raises(Denied):
            bench.call(function, True)


@pytest.mark.parametrize("chip", [F7_RISKY], ids=str)
def test_drivers_start_them_once_their_risks_are_accepted(bench: Bench) -> None:
    assert bench.call("usb_start", True) == bench.call("ethernet_start") == 0
    assert bench.model.read(USB_CONFIGURATION) & 1 << 5
    assert bench.model.read(ETHERNET_DESCRIPTORS) in bench.data


@pytest.mark.parametrize("chip", [F4_ETHERNET, H7_ETHERNET], ids=str)
def test_ethernet_is_open_where_protected_memory_is_out_of_its_reach(bench: Bench) -> None:
    out_of_reach = 0x10000000 if bench.chip is F4_ETHERNET else 0x20000000
    for name in ["stack arena", "shadow", "protected data"]:
        assert out_of_reach <= bench.area(name).start < out_of_reach + 0x20000
    bench.store(ETHERNET_DESCRIPTORS, bench.data.start)
    assert bench.model.read(ETHERNET_DESCRIPTORS) == bench.data.start
