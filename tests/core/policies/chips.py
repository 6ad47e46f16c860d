"""Links the policies, with the generator's plan for a real chip, and ST's drivers beside them."""

from __future__ import annotations

import subprocess
from dataclasses import dataclass
from pathlib import Path

from firmware import ENVIRONMENT, ROOT, Image, package
from projects.plans import Span, plan_each, skeleton

HERE = Path(__file__).parent
MIDDLEWARE = ROOT / "kage-middleware"
K = 1024
FLASH = 0x08000000
DRIVERS = ["cortex", "dma", "dma_ex", "flash", "flash_ex", "pwr"]


@dataclass(frozen=True)
class Chip:
    part: str
    cpu: str
    flash_bytes: int
    ram: Span
    has_drivers: bool = True
    ethernet: bool = False

    @property
    def family(self) -> str:
        return self.part[5:7]

    def __str__(self) -> str:
        return self.part[5:9] + "-ethernet" * self.ethernet


L4 = Chip("STM32L4R5ZI", "cortex-m4", 2048 * K, (0x20000000, 640 * K))
F7 = Chip("STM32F746ZG", "cortex-m7", 1024 * K, (0x20000000, 320 * K))
H7 = Chip("STM32H743ZI", "cortex-m7", 2048 * K, (0x24000000, 512 * K))
H7_ETHERNET = Chip("STM32H743ZI", "cortex-m7", 2048 * K, (0x24000000, 512 * K), False, True)
F4_ETHERNET = Chip("STM32F407VG", "cortex-m4", 1024 * K, (0x20000000, 128 * K), False, True)
F769 = Chip("STM32F769NI", "cortex-m7", 2048 * K, (0x20000000, 512 * K), False)
F1 = Chip("STM32F103ZG", "cortex-m3", 1024 * K, (0x20000000, 96 * K), False)
G4 = Chip("STM32G474RE", "cortex-m4", 512 * K, (0x20000000, 128 * K), False)
CHIPS = [L4, F7, H7, H7_ETHERNET, F4_ETHERNET, F769, F1, G4]


def plan(folder: Path) -> None:
    for chip in CHIPS:
        project = skeleton(folder / str(chip), chip.part, (FLASH, chip.flash_bytes), chip.ram)
        if chip.ethernet:
            with (project / "app.ioc").open("a") as ioc:
                ioc.write("\nMcu.IP9=ETH\n")
    plan_each([folder / str(chip) for chip in CHIPS])


def _drivers(chip: Chip) -> list[str | Path]:
    board = package("stm32-boards") / chip.family
    hal = board / "Drivers" / f"STM32{chip.family}xx_HAL_Driver"
    stem = f"stm32{chip.family.lower()}xx_hal"
    device = board / "Drivers" / "CMSIS" / "Device" / "ST" / f"STM32{chip.family}xx" / "Include"
    includes = [board / "Inc", hal / "Inc", device, board / "Drivers" / "CMSIS" / "Include"]
    return [
        *(f"-I{folder}" for folder in includes),
        *[f"-D{chip.part[:9]}xx", f'-DHAL_HEADER="{stem}.h"'],
        HERE / "drivers.c",
        *(hal / "Src" / f"{stem}_{name}.c" for name in DRIVERS),
    ]


def link(folder: Path, chip: Chip) -> Image:
    project = folder / str(chip)
    core = MIDDLEWARE / "core"
    sources = [core / "kage_mediate.c", core / "kage_checks.c", HERE / "stubs.S"]
    command: list[str | Path] = [
        *["arm-none-eabi-gcc", f"-mcpu={chip.cpu}", "-mthumb", "-Os", "-nostartfiles"],
        *[f"-I{core}", f"-I{project}"],
        *[*sources, *(MIDDLEWARE / "policies").glob("*.c")],
        *(_drivers(chip) if chip.has_drivers else []),
        *["-Wl,--defsym=__kage_hardened=1,--defsym=__kage_label=0", f"-T{project}/kage.ld"],
    ]
    subprocess.run([*command, "-o", project / "app.elf"], check=True, env=ENVIRONMENT)
    return Image(project / "app.elf")
