"""Turns seeds into object files, each with one function to run for each of its cases."""

from __future__ import annotations

import random
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from differential import sequences
from firmware import COMPILERS, ENVIRONMENT, LEVELS, launcher

DEVICE = Path(__file__).with_name("device")
CPU = ["-mcpu=cortex-m4", "-mthumb", "-mfpu=fpv4-sp-d16", "-mfloat-abi=hard"]

# Small enough for a task's stack, and with no unaligned pointers, on which LDRD would fault.
CSMITH = (
    "csmith --no-argc --concise --no-packed-struct"
    " --max-funcs 4 --max-block-depth 3 --max-array-dim 2 --max-array-len-per-dim 4"
)

# Each changes the code that a compiler writes, and is given to some of the programs.
OPTIONS = [
    "-ffunction-sections",
    "-fdata-sections",
    "-fno-omit-frame-pointer",
    "-fno-inline",
    "-funroll-loops",
    "-mno-unaligned-access",
    "-mtune=cortex-m7",
    "-gdwarf-4",
]

# In a source or function with a driver's name, the hardener announces the stores to the core.
DRIVER_SOURCE = "stm32_hal_dma_"
DRIVER_FUNCTION = "NVIC_"


@dataclass(frozen=True)
class Batch:
    """What goes into one image."""

    folder: Path
    functions: list[str] = field(default_factory=list)
    objects: list[Path] = field(default_factory=list)

    def add_csmith(self, seeds: range) -> None:
        source = self.folder / "csmith.c"
        for seed in seeds:
            floats = ["--float"] if seed % 3 == 0 else []
            command = [*CSMITH.split(), *floats, "--seed", str(seed), "--output", source.name]
            subprocess.run(command, cwd=self.folder, check=True)
            self.add_program(source, seed)

    def add_frames(self, seeds: range) -> None:
        for seed in seeds:
            self.add_program(DEVICE / "frames.c", seed)

    def add_sequences(self, seeds: range) -> None:
        names = [f"{DRIVER_FUNCTION if _is_driver(seed) else ''}sequence_{seed}" for seed in seeds]
        source = self.folder / "sequences.s"
        source.write_text(sequences.HEADER + "".join(map(sequences.source, names, seeds)))
        self._add(names, "gcc", source, "sequences.o")

    def add_program(self, source: Path, seed: int) -> None:
        """Any ten consecutive seeds cover both compilers at every level."""
        rng = random.Random(seed)
        compiler = COMPILERS[seed % len(COMPILERS)]
        level = LEVELS[seed % len(LEVELS)]
        if compiler == "clang" and level == "s":
            level = rng.choice("sz")
        name = f"{source.stem}_{seed}_{compiler}_O{level}"
        output = f"{DRIVER_SOURCE if _is_driver(seed) else ''}{name}.o"
        flags = [f"-O{level}", *(option for option in OPTIONS if rng.random() < 0.3), "-w"]
        flags += [f"-Dmain={name}", f"-DSEED={seed}u", f"-I{DEVICE}", "-I/usr/include/csmith"]
        # Else clang drops a program that never ends, and its caller runs into the next function.
        flags.append("-fno-finite-loops")
        self._add([name], compiler, source, output, *flags)

    def _add(self, names: list[str], compiler: str, source: Path, output: str, *flags: str) -> None:
        driver = launcher().with_name(f"kage-{compiler}")
        command = [str(driver), str(source), *CPU, "-g", *flags, "-c", "-o", output]
        environment = {**ENVIRONMENT, "CCACHE_DISABLE": "1"}
        subprocess.run(command, cwd=self.folder, env=environment, check=True)
        self.functions.extend(names)
        self.objects.append(self.folder / output)


def _is_driver(seed: int) -> bool:
    return seed % 7 == 0
