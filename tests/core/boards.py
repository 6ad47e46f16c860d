"""Builds the test firmware for each of QEMU's machines. Every image starts behind a bootloader."""

from __future__ import annotations

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from firmware import ROOT, THOROUGH, Project, package

HERE = Path(__file__).parent
PORTS = "Middlewares/Third_Party/FreeRTOS/Source/portable/GCC"
IMAGE_OFFSET = 0x8000
EXTERNAL = 0x60000000
SCRIPT = "STM32L475VGTX_FLASH.ld"


@dataclass(frozen=True)
class Board:
    name: str
    machine: str
    compiler: str
    fpu: str | None
    banks: str = "auto"
    external_code: bool = False

    @property
    def is_mps2(self) -> bool:
        return self.machine.startswith("mps2")

    @property
    def is_m7(self) -> bool:
        return self.machine == "mps2-an500"

    @property
    def flash(self) -> int:
        return 0 if self.is_mps2 else 0x08000000

    @property
    def origin(self) -> int:
        return EXTERNAL if self.external_code else self.flash + IMAGE_OFFSET

    @property
    def updater(self) -> int:
        """The bootloader's second vector table."""
        return self.flash + 0x400

    def link_bootloader(self, folder: Path) -> Path:
        image = folder / "bootloader.elf"
        flags = ["-mcpu=cortex-m3", "-nostdlib", f"-Wl,-N,-Ttext={self.flash:#x}"]
        command = ["arm-none-eabi-gcc", *flags, f"-DIMAGE={self.origin}"]
        subprocess.run([*command, HERE / "bootloader.S", "-o", image], check=True)
        return image

    def set_up(self, project: Project) -> None:
        project.configure(configUSE_TIME_SLICING=0, configTOTAL_HEAP_SIZE=20480)
        _replace(project.path / "app.ioc", "=49152", "=20480")
        flash = f"{self.origin:#x}, LENGTH = 992K"
        _replace(project.path / SCRIPT, "0x08000000, LENGTH = 1024K", flash)
        (project.path / "Kage").mkdir()
        project.write(
            "Kage/kage.properties",
            f"banks={self.banks}\nstackBudget=10240\nbootloaders={self.updater:#x}\n"
            "trustedFiles=Core/Src/sweep_trusted.c\ntrustedHandlers=DMA1_Channel3_IRQHandler\n"
            + "acceptedRisks=external-code\n"
            * self.external_code,
        )
        if self.is_mps2:
            self._move_to_mps2(project.path)
        project.enable()

    def _move_to_mps2(self, path: Path) -> None:
        shutil.copy(ROOT / "tests" / "devices" / f"{self.machine}.json", path / "Kage/device.json")
        for source in [*path.glob("Drivers/*/Src/*.c"), *path.glob("Core/Src/sys*.c")]:
            source.unlink()
        shutil.copy(HERE / "mps2" / "main.c", path / "Core" / "Src")
        shutil.copy(HERE / "mps2" / "main.h", path / "Core" / "Inc")
        external_ram = f"{EXTERNAL + 0x800000:#x}, LENGTH = 8M"
        _replace(path / SCRIPT, "0x10000000, LENGTH = 32K", external_ram)
        if self.is_m7:
            _replace(path / SCRIPT, "  .bss :", "  .far (NOLOAD) : { *(.bss.far) } >RAM2\n  .bss :")
        _replace(path / ".cproject", "fpv4-sp-d16", self.fpu or "no")
        if not self.fpu:
            _replace(path / ".cproject", "floatabi.value.hard", "floatabi.value.soft")
            port = package("freertos-11.2.0") / "portable" / "GCC" / "ARM_CM3"
            shutil.copytree(port, path / PORTS / "ARM_CM4F", dirs_exist_ok=True)


def _replace(file: Path, old: str, new: str) -> None:
    text = file.read_text()
    assert old in text, f"{file} lacks {old}"
    file.write_text(text.replace(old, new))


# The second plan has its shadow in the main RAM, which has a bit-band alias.
M4_GCC = Board("m4-gcc", "b-l475e-iot01a", "gcc", "fpv4-sp-d16")
M4_CLANG = Board("m4-clang", "b-l475e-iot01a", "clang", "fpv4-sp-d16", banks="main")
M3 = Board("m3-gcc", "mps2-an385", "gcc", None)
M7 = Board("m7-clang", "mps2-an500", "clang", "fpv5-d16")
M7_SOFT = Board("m7-soft-gcc", "mps2-an500", "gcc", None, external_code=True)
BOARDS = [M4_GCC, M3, M7, *[M4_CLANG, M7_SOFT] * THOROUGH]
