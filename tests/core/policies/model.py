"""ST's DMA and flash controllers, as far as the reference manuals say what they write."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

ENABLE = 1
CONTROL, COUNT, PERIPHERAL, MEMORY0, MEMORY1 = range(0, 20, 4)
# In each, bit 0 starts a reset and clears when that is done.
USB_RESET, ETHERNET_RESET = 0x40040010, 0x40029000
USB_IDLE = 1 << 31


@dataclass(frozen=True)
class Lane:
    """A stream or a channel of a DMA controller."""

    controller: int
    number: int
    is_stream: bool

    @property
    def base(self) -> int:
        return self.controller + (16 + 24 * self.number if self.is_stream else 8 + 20 * self.number)

    def control(
        self,
        to_peripheral: bool = False,
        width: int = 0,
        increments: bool = True,
        circular: bool = False,
    ) -> int:
        """An enabled control word. `width` is the items' size, as a power of two."""
        if self.is_stream:
            increment = increments << (9 if to_peripheral else 10)
            return to_peripheral << 6 | circular << 8 | increment | width * 0x2800 | ENABLE
        increment = increments << (6 if to_peripheral else 7)
        return to_peripheral << 4 | circular << 5 | increment | width * 0x500 | ENABLE


@dataclass(frozen=True)
class FlashController:
    base: int
    key: int
    control: int
    lock: int
    start: int


def _lanes(streams: list[int], channels: list[int]) -> list[Lane]:
    return [Lane(at, n, at in streams) for at in streams + channels for n in range(7)]


LANES = {
    "F4": _lanes([0x40026000, 0x40026400], []),
    "F7": _lanes([0x40026000, 0x40026400], []),
    "H7": _lanes([0x40020000, 0x40020400], [0x58025400]),
    **dict.fromkeys(["F1", "G4", "L4", "WB"], _lanes([], [0x40020000, 0x40020400])),
}
FLASH_CONTROLLERS = {
    "F1": [FlashController(at, 0x04, 0x10, 1 << 7, 1 << 6) for at in [0x40022000, 0x40022040]],
    "H7": [FlashController(at, 0x04, 0x0C, 1 << 0, 1 << 7) for at in [0x52002000, 0x52002100]],
    "WB": [FlashController(0x58004000, 0x08, 0x14, 1 << 31, 1 << 16)],
    **dict.fromkeys(["F4", "F7"], [FlashController(0x40023C00, 0x04, 0x10, 1 << 31, 1 << 16)]),
    **dict.fromkeys(["G4", "L4"], [FlashController(0x40022000, 0x08, 0x14, 1 << 31, 1 << 16)]),
}


class Model:
    """Any register that has no behaviour here is plain memory."""

    def __init__(self, family: str) -> None:
        self.words: dict[int, int] = defaultdict(int, {USB_RESET: USB_IDLE})
        self.stores: list[tuple[int, int]] = []
        self.lanes = LANES[family]
        self.flash = FLASH_CONTROLLERS[family]
        # The value of the control register at each start of an erase.
        self.erases: list[int] = []
        self._reloads: dict[Lane, int] = defaultdict(int)
        self._lane_at = {lane.base + at: lane for lane in self.lanes for at in range(0, 20, 4)}
        for flash in self.flash:
            self.words[flash.base + flash.control] = flash.lock

    def read(self, address: int, size: int = 4) -> int:
        return self.words[address & ~3] >> 8 * (address & 3) & (1 << 8 * size) - 1

    def write(self, address: int, value: int, size: int = 4) -> None:
        self.stores.append((address, value))
        shift, address = 8 * (address & 3), address & ~3
        lanes = (1 << 8 * size) - 1 << shift
        value = self.words[address] & ~lanes | value << shift & lanes
        if address in self._lane_at:
            value = self._write_lane(self._lane_at[address], address, value)
        for flash in self.flash:
            if address == flash.base + flash.key:
                self.words[flash.base + flash.control] &= ~flash.lock
            if address == flash.base + flash.control and value & flash.start:
                self.erases.append(value)
                value &= ~flash.start
        self.words[address] = value & ~1 if address in (USB_RESET, ETHERNET_RESET) else value

    def _write_lane(self, lane: Lane, address: int, value: int) -> int:
        """Only the count is read-only while a lane runs: the least that any manual says."""
        running = self.words[lane.base] & ENABLE
        if address == lane.base + COUNT:
            if running:
                return self.words[address]
            self._reloads[lane] = value & 0xFFFF
            return value & 0xFFFF
        return value

    def advance(self, lane: Lane, items: int) -> None:
        self.words[lane.base + COUNT] = max(self.words[lane.base + COUNT] - items, 0)

    def complete(self, lane: Lane) -> None:
        """Ends a transfer that is not circular, and raises its flag."""
        self.advance(lane, 0xFFFF)
        if lane.is_stream:
            self.words[lane.base] &= ~ENABLE
        flag = 1 << [5, 11, 21, 27][lane.number % 4] if lane.is_stream else 2 << 4 * lane.number
        self.words[lane.controller + 4 * (lane.is_stream and lane.number // 4)] |= flag

    def written_by(self, lane: Lane) -> list[range]:
        """All that the lane can write with no further store to its registers."""
        control, count = self.words[lane.base], self._reloads[lane]
        if not control & ENABLE or count == 0:
            return []
        if lane.is_stream:
            outwards = control >> 6 & 3 == 1
            increments, double = control >> (9 if outwards else 10) & 1, control >> 18 & 1
            item = 4 if outwards and control >> 15 & 1 else 1 << (control >> 11 & 3)
            count = 0xFFFF if control >> 5 & 1 else count  # the peripheral controls the flow
        else:
            outwards = bool(control >> 4 & 1)
            increments, double = control >> (6 if outwards else 7) & 1, control >> 15 & 1
            item = 1 << (control >> (8 if outwards else 10) & 3)
        ports = [PERIPHERAL] if outwards else [MEMORY0, MEMORY1][: 1 + double]
        starts = [self.words[lane.base + port] for port in ports]
        return [range(start, start + item * (count if increments else 1)) for start in starts]
