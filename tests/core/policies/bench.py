"""Runs ST's drivers and the policies in Unicorn, against a model of the chip's registers. QEMU has
no DMA or flash controller, but tests there show that each such store comes to `kage_mediate`."""

from __future__ import annotations

import json
import struct
from collections.abc import Callable

from elftools.elf.elffile import ELFFile
from unicorn import UC_ARCH_ARM, UC_MODE_MCLASS, UC_MODE_THUMB, Uc
from unicorn import arm_const as arm

from core.policies.chips import FLASH, Chip
from core.policies.model import Model
from firmware import Image

Store = Callable[[int, int, int], None]

ARGUMENTS = [arm.UC_ARM_REG_R0, arm.UC_ARM_REG_R1, arm.UC_ARM_REG_R2, arm.UC_ARM_REG_R3]
DENIED_REGISTER = 7
SCRATCH, SCRATCH_BYTES = 0x3F000000, 0x1000
PAGE = 0x1000


class Denied(Exception):
    """A policy has reported a violation."""


class Processor:
    def __init__(self, image: Image, model: Model, store: Store, rams: list[tuple[int, int]]):
        self._symbols = image.symbols
        self.cpu = cpu = Uc(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS)
        cpu.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M7)
        code_end = -(-self._symbols["__kage_image_end"] // PAGE) * PAGE
        for start, size in [(FLASH, code_end - FLASH), (SCRATCH, SCRATCH_BYTES), *rams]:
            cpu.mem_map(start, size)
        with image.path.open("rb") as file:
            for segment in ELFFile(file).iter_segments("PT_LOAD"):
                if segment["p_filesz"]:
                    cpu.mem_write(segment["p_vaddr"], segment.data())
        for start, end in [
            (code_end, 0x09000000),
            (0x40000000, 0x60000000),
            (0xE0000000, 0xE0100000),
        ]:
            cpu.mmio_map(
                start,
                end - start,
                lambda _, offset, size, base: model.read(base + offset, size),
                start,
                lambda _, offset, size, value, base: store(base + offset, value, size),
                start,
            )

    def call(self, function: str, *arguments: int) -> int:
        stop = self._symbols["kage_stop"]
        for register, value in zip(ARGUMENTS, arguments):
            self.cpu.reg_write(register, value)
        self.cpu.reg_write(arm.UC_ARM_REG_SP, SCRATCH + SCRATCH_BYTES)
        self.cpu.reg_write(arm.UC_ARM_REG_LR, stop | 1)
        self.cpu.emu_start(self._symbols[function] | 1, stop)
        return int(self.cpu.reg_read(arm.UC_ARM_REG_R0))

    def mediate(self, address: int, value: int, size: int) -> int:
        self.cpu.mem_write(SCRATCH, struct.pack("<II", address, value))
        return self.call("kage_mediate", SCRATCH, self._symbols[f"store_{size}"])


class Bench:
    def __init__(self, chip: Chip, image: Image) -> None:
        self.chip = chip
        self.model = Model(chip.family)
        self.symbols = image.symbols
        self.plan = json.loads(image.path.with_name("plan.json").read_text())
        rams = [(m["start"], m["size"]) for m in self.plan["memories"] if m["kind"] == "ram"]
        self.core = Processor(image, self.model, self.model.write, rams)
        self._application = Processor(image, self.model, self.store, rams)

    def store(self, address: int, value: int, size: int = 4) -> None:
        """An untrusted store."""
        result = self.core.mediate(address, value, size)
        if result == DENIED_REGISTER:
            raise Denied(f"{value:#x} at {address:#x}")
        if not result:
            self.model.write(address, value, size)

    def call(self, function: str, *arguments: int) -> int:
        """Of drivers.c."""
        return self._application.call(function, *arguments)

    def area(self, name: str) -> range:
        found = next(area for area in self.plan["layout"] if area["name"] == name)
        return range(found["start"], found["start"] + found["size"])

    @property
    def data(self) -> range:
        """The project's own RAM."""
        start, size = self.chip.ram
        taken = [self.area(name) for name in ["stack arena", "shadow", "protected data"]]
        inside = [area for area in taken if start <= area.start < start + size]
        if any(area.start < start + size // 4 for area in inside):
            return range(-(-max(area.stop for area in inside) // 0x10000) * 0x10000, start + size)
        return range(start, min([area.start for area in inside] + [start + size]))
