"""A DMA lane may read anything, and write only plain data and open peripherals."""

from __future__ import annotations

import contextlib
import random

import pytest

from core.policies.bench import Bench, Denied
from core.policies.chips import F7, F7_RISKY, FLASH, H7, L4
from core.policies.model import COUNT, MEMORY0, MEMORY1, PERIPHERAL, Lane

with_dma = pytest.mark.parametrize("chip", [L4, F7, H7], ids=str)
with_streams = pytest.mark.parametrize("chip", [F7, H7], ids=str)

FROM_PERIPHERAL, TO_PERIPHERAL, MEMORY_TO_MEMORY = range(3)
USART2_DATA = 0x40004428
CLOCK_CONTROL = {"L4": 0x40021000, "F7": 0x40023800, "H7": 0x58024400}


def one_of_each_kind(bench: Bench) -> list[Lane]:
    return list({lane.is_stream: lane for lane in bench.model.lanes if lane.number == 5}.values())


def forbidden(bench: Bench) -> dict[str, int]:
    return {
        **{name: bench.area(name).start + 512 for name in ["shadow", "stack arena"]},
        "protected data": bench.area("protected data").start,
        "code": FLASH,
        "data flash": FLASH + bench.chip.flash_bytes - 256,
        "alias of the flash": 0x00200000,
        "another lane": bench.model.lanes[0].base + MEMORY0,
        "flash controller": bench.model.flash[0].base + bench.model.flash[0].control,
        "clock control": CLOCK_CONTROL[bench.chip.family] + 0x48,
        "bit-band": 0x42400000,
        "processor": 0xE000ED08,
    }


def start(bench: Bench, lane: Lane, memory: int, count: int, control: int) -> None:
    """As register-level code does."""
    bench.store(lane.base, 0)
    bench.store(lane.base + PERIPHERAL, USART2_DATA)
    bench.store(lane.base + MEMORY0, memory)
    bench.store(lane.base + COUNT, count)
    bench.store(lane.base, control)


@with_dma
def test_hal_transfers_in_each_direction_again_and_again(bench: Bench) -> None:
    buffer = bench.data.stop - 200
    transfers = [
        (FROM_PERIPHERAL, USART2_DATA, buffer, 200),
        (TO_PERIPHERAL, FLASH, USART2_DATA, 2),
        (TO_PERIPHERAL, bench.area("stack arena").start, USART2_DATA, 2),
        (MEMORY_TO_MEMORY, bench.area("shadow").start, buffer, 200),
    ]
    for lane in one_of_each_kind(bench):
        for direction, source, destination, size in transfers:
            assert bench.call("dma_set_up", lane.base, direction, False) == 0
            for _ in range(2):
                assert bench.call("dma_start", source, destination, 100) == 0
                assert bench.model.written_by(lane) == [range(destination, destination + size)]
                bench.model.complete(lane)
                assert bench.call("dma_interrupt") == 0


@with_dma
def test_hal_runs_and_aborts_a_circular_transfer(bench: Bench) -> None:
    for lane in one_of_each_kind(bench):
        assert bench.call("dma_set_up", lane.base, FROM_PERIPHERAL, True) == 0
        assert bench.call("dma_start", USART2_DATA, bench.data.start, 64) == 0
        assert bench.model.written_by(lane) == [bench.data[:128]]
        assert bench.call("dma_stop") == 0
        assert bench.model.written_by(lane) == []


@with_dma
def test_ll_driver_takes_the_same_path(bench: Bench) -> None:
    lane = bench.model.lanes[0]
    with pytest.raises(Denied):
        bench.call("ll_dma_receive", USART2_DATA, bench.area("shadow").start, 10)
    bench.call("ll_dma_receive", USART2_DATA, bench.data.start, 10)
    assert bench.model.written_by(lane) == [bench.data[:10]]


@pytest.mark.parametrize("chip", [F7_RISKY], ids=str)
def test_accepting_dma_into_stacks_opens_nothing_else(bench: Bench) -> None:
    lane, stack = bench.model.lanes[0], bench.area("stack arena")[-16:]
    start(bench, lane, stack.start, 16, lane.control())
    assert bench.model.written_by(lane) == [stack]
    with pytest.raises(Denied):
        start(bench, lane, bench.area("shadow").start, 16, lane.control())


@with_streams
def test_hal_swaps_double_buffers_but_only_within_data(bench: Bench) -> None:
    lane, data = bench.model.lanes[0], bench.data
    assert bench.call("dma_set_up", lane.base, FROM_PERIPHERAL, True) == 0
    assert bench.call("dma_start_double", USART2_DATA, data.start, data.start + 64, 32) == 0
    assert bench.call("dma_change_second", data.start + 128) == 0
    assert bench.model.written_by(lane) == [data[:64], data[128:192]]
    with pytest.raises(Denied):
        bench.call("dma_change_second", bench.area("shadow").start)


@with_streams
def test_second_buffer_is_checked_at_the_start(bench: Bench) -> None:
    assert bench.call("dma_set_up", bench.model.lanes[0].base, FROM_PERIPHERAL, True) == 0
    with pytest.raises(Denied):
        bench.call("dma_start_double", USART2_DATA, bench.data.start, FLASH, 32)


@with_dma
@pytest.mark.parametrize("direction", [FROM_PERIPHERAL, TO_PERIPHERAL, MEMORY_TO_MEMORY])
def test_no_port_may_write_a_forbidden_place(bench: Bench, direction: int) -> None:
    for lane in one_of_each_kind(bench):
        for name, address in forbidden(bench).items():
            assert bench.call("dma_set_up", lane.base, direction, False) == 0
            with pytest.raises(Denied):
                bench.call("dma_start", bench.data.start, address, 1)
            assert bench.model.written_by(lane) == [], name


@with_dma
@pytest.mark.parametrize("width", [0, 1, 2])
def test_count_may_reach_the_end_of_data_and_no_further(bench: Bench, width: int) -> None:
    for lane in one_of_each_kind(bench):
        buffer = bench.area("main stack").start - 64 - 256
        if bench.chip is H7:
            buffer = bench.data.stop - 256
        start(bench, lane, buffer, 256 >> width, lane.control(width=width))
        with pytest.raises(Denied):
            start(bench, lane, buffer, (256 >> width) + 1, lane.control(width=width))


@with_dma
def test_running_lane_keeps_its_target_direction_and_width(bench: Bench) -> None:
    for lane in one_of_each_kind(bench):
        start(bench, lane, bench.data.start, 16, lane.control(circular=True))
        for address, value in [
            (lane.base + MEMORY0, bench.area("shadow").start),
            (lane.base, lane.control(circular=True, to_peripheral=True)),
            (lane.base, lane.control(circular=True, width=2)),
        ]:
            with pytest.raises(Denied):
                bench.store(address, value)
        with pytest.raises(Denied):
            bench.store(lane.base + MEMORY0 + 3, 0x10, size=1)
        bench.store(lane.base + COUNT, 0xFFFF)
        assert bench.model.written_by(lane) == [bench.data[:16]]


@with_dma
def test_count_that_has_run_down_still_counts_in_full(bench: Bench) -> None:
    """The lane reloads what was programmed, whatever other lanes have been given since."""
    for lane in one_of_each_kind(bench):
        start(bench, lane, bench.data.start, 4096, lane.control(circular=True))
        bench.model.advance(lane, 4095)
        bench.store(lane.base, 0)
        for other in bench.model.lanes:
            if other != lane:
                bench.store(other.base + COUNT, 1)
        last = bench.data.stop if bench.chip is H7 else bench.area("main stack").start - 64
        bench.store(lane.base + MEMORY0, last - 4)
        with pytest.raises(Denied):
            bench.store(lane.base, lane.control(circular=True))


@pytest.mark.parametrize("chip", [L4], ids=str)
def test_enabling_through_the_bit_band_is_judged_too(bench: Bench) -> None:
    lane = bench.model.lanes[0]
    enable = 0x42000000 + 32 * (lane.base - 0x40000000)
    start(bench, lane, bench.data.start, 16, lane.control() - 1)
    bench.store(enable, 1)
    assert bench.model.written_by(lane) == [bench.data[:16]]
    start(bench, lane, bench.area("shadow").start, 16, lane.control() - 1)
    with pytest.raises(Denied):
        bench.store(enable, 1)


@with_dma
def test_no_random_sequence_of_stores_lets_a_lane_write_a_forbidden_place(bench: Bench) -> None:
    chance = random.Random(1)
    protected = [bench.area(name) for name in ["shadow", "protected data"]]
    stacks = range(bench.area("main stack").start - 64, bench.area("stack arena").stop)
    closed = [*protected, stacks, *(range(at, at + 4) for at in forbidden(bench).values())]
    places = [area.start for area in [*closed, bench.data]] + [bench.data.start + 0x8000] * 8
    runs = 0
    for _ in range(6000):
        lane = chance.choice(one_of_each_kind(bench))
        register = chance.choice([0, 0, COUNT, PERIPHERAL, MEMORY0, MEMORY1])
        if register == 0:
            value = chance.getrandbits(20)
        elif register == COUNT:
            value = chance.getrandbits(chance.choice([4, 10, 16]))
        else:
            value = (chance.choice(places) - chance.getrandbits(chance.choice([1, 6, 14]))) % 2**32
        with contextlib.suppress(Denied):
            bench.store(lane.base + register, value)
        bench.model.advance(lane, chance.getrandbits(8))
        for span in bench.model.written_by(lane):
            runs += 1
            assert not any(span.start < area.stop and area.start < span.stop for area in closed)
    assert runs > 200
