"""Links the policies, with the generator's plan for a real chip, and ST's drivers beside them."""

from __future__ import annotations

import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from firmware import ENVIRONMENT, ROOT, Image, package
from projects.plans import Span, plan_each, skeleton

HERE = Path(__file__).parent
MIDDLEWARE = ROOT / "kage-middleware"
K = 1024
FLASH = 0x08000000
DRIVERS = ["hal_cortex", "hal_dma", "hal_dma_ex", "hal_flash", "hal_flash_ex", "hal_pwr"]
MORE_DRIVERS = {"F7": ["hal_eth", "ll_usb"], "L4": ["hal_pwr_ex"]}


@dataclass(frozen=True)
class Chip:
    part: str
    cpu: str
    flash_bytes: int
    ram: Span
    has_drivers: bool = True
    ethernet: bool = False
    risks: str = ""

    @property
    def family(self) -> str:
        return self.part[5:7]

    def __str__(self) -> str:
        return self.part[5:9] + "-ethernet" * self.ethernet


L4 = Chip("STM32L4R5ZI", "cortex-m4", 2048 * K, (0x20000000, 640 * K))
F7 = Chip("STM32F746ZG", "cortex-m7", 1024 * K, (0x20000000, 320 * K))
H7 = Chip("STM32H743ZI", "cortex-m7", 2048 * K, (0x24000000, 512 * K))
H7_ETHERNET = Chip("STM32H723ZG", "cortex-m7", 1024 * K, (0x24000000, 128 * K), False, True)
F7_RISKY = replace(F7, ethernet=True, risks="ethernet-dma,usb-dma,dma-into-stacks")
F4_ETHERNET = Chip("STM32F407VG", "cortex-m4", 1024 * K, (0x20000000, 128 * K), False, True)
F769 = Chip("STM32F769NI", "cortex-m7", 2048 * K, (0x20000000, 512 * K), False)
F1 = Chip("STM32F103ZG", "cortex-m3", 1024 * K, (0x20000000, 96 * K), False)
G4 = Chip("STM32G474RE", "cortex-m4", 512 * K, (0x20000000, 128 * K), False)
WB = Chip("STM32WB55RG", "cortex-m4", 1024 * K, (0x20000000, 192 * K), False)
CHIPS = [L4, F7, H7, F7_RISKY, H7_ETHERNET, F4_ETHERNET, F769, F1, G4, WB]


def plan(folder: Path) -> None:
    for chip in CHIPS:
        project = skeleton(folder / str(chip), chip.part, (FLASH, chip.flash_bytes), chip.ram)
        if chip.ethernet:
            with (project / "app.ioc").open("a") as ioc:
                ioc.write("\nMcu.IP9=ETH\n")
        (project / "Kage").mkdir()
        (project / "Kage" / "kage.properties").write_text(f"acceptedRisks={chip.risks}\n")
    plan_each([folder / str(chip) for chip in CHIPS])


def _drivers(chip: Chip) -> tuple[list[str], list[Path]]:
    """Their flags and their sources."""
    board = package("stm32-boards") / chip.family
    hal = board / "Drivers" / f"STM32{chip.family}xx_HAL_Driver"
    stem = f"stm32{chip.family.lower()}xx"
    device = board / "Drivers" / "CMSIS" / "Device" / "ST" / f"STM32{chip.family}xx" / "Include"
    includes = [board / "Inc", hal / "Inc", device, board / "Drivers" / "CMSIS" / "Include"]
    headers = [f'-DHAL_HEADER="{stem}_hal.h"', f'-DLL_DMA_HEADER="{stem}_ll_dma.h"']
    names = DRIVERS + MORE_DRIVERS.get(chip.family, [])
    return (
        [*(f"-I{folder}" for folder in includes), f"-D{chip.part[:9]}xx", *headers],
        [HERE / "drivers.c", *(hal / "Src" / f"{stem}_{name}.c" for name in names)],
    )


def link(folder: Path, chip: Chip) -> Image:
    project = folder / str(chip)

    def gcc(*arguments: str | Path) -> None:
        command = ["arm-none-eabi-gcc", f"-mcpu={chip.cpu}", "-mthumb", *arguments]
        subprocess.run(command, check=True, cwd=project, env=ENVIRONMENT)

    core = MIDDLEWARE / "core"
    sources = [core / "kage_mediate.c", core / "kage_checks.c", HERE / "stubs.S"]
    gcc("-c", "-Os", f"-I{core}", "-I.", *sources, *(MIDDLEWARE / "policies").glob("*.c"))
    if chip.has_drivers:
        flags, drivers = _drivers(chip)
        # One at a time, for the compiler cache.
        for driver in drivers:
            gcc("-c", *flags, driver)
    symbols = "-Wl,--defsym=__kage_hardened=1,--defsym=__kage_label=0"
    gcc("-nostartfiles", symbols, "-Tkage.ld", *sorted(project.glob("*.o")), "-o", "app.elf")
    return Image(project / "app.elf")
