"""Links tiny images from assembly: a stand-in core, a plan and an MPU table, each adjustable."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "fixture"
FLASH = 0x08000000
RAM = 0x20000000
PROTECTED = 0x10000000
ICSR = 0xE000ED04

NO_ACCESS, PRIVILEGED, UNPRIVILEGED_READ, OPEN, RESERVED, READ_ONLY = range(6)


def span(name: str, start: int, size: int, **more: object) -> dict[str, object]:
    return {"name": name, "start": start, "size": size, **more}


def region(base: int, size: int, ap: int, *, execute: bool = False, holes: int = 0) -> list[int]:
    return [base, (not execute) << 28 | ap << 24 | holes << 8 | size.bit_length() - 2 << 1 | 1]


PLAN = {
    "cpu": "cortex-m4",
    "shadowOffset": PROTECTED - RAM,
    "mediated": [span("PPB", 0xE0000000, 1 << 20), span("DMA1", 0x40020000, 0x400)],
    "harmless": [span("ICSR", ICSR, 4)],
    "memories": [
        span("FLASH", FLASH, 1 << 22, kind="flash"),
        span("SRAM1", RAM, 0x18000, kind="ram"),
        span("SRAM2", PROTECTED, 0x8000, kind="ram"),
    ],
    "aliases": [span("boot alias", 0, 1 << 22, target=FLASH, bitBand=False)],
    "mpuRegions": 8,
    "guardRegion": 7,
    "irqCount": 2,
    "trustedStack": 64,
    "tasks": [],
    "userTrusted": [],
    "acceptedRisks": [],
    "suppressions": [],
}

SYMBOLS = {
    "__kage_arena_start": RAM,
    "__kage_arena_end": RAM + 0x2000,
    "__kage_main_stack_start": RAM + 0x200,
    "__kage_main_stack_end": RAM + 0x800,
    "__kage_data_start": PROTECTED + 0x2000,
    "__kage_data_end": PROTECTED + 0x2100,
    "__kage_bss_start": PROTECTED + 0x2100,
    "__kage_bss_end": PROTECTED + 0x3000,
    "__kage_noinit_start": PROTECTED + 0x3000,
    "__kage_noinit_end": PROTECTED + 0x3040,
}

VECTORS = ("__kage_main_stack_end", "kage_reset", *["kage_fault"] * 13, *["kage_dispatch"] * 3)
HANDLERS = ("0", "Reset_Handler", *["0"] * 16)
ROUTINES = ("mediate", "stack_check", "stack_move", "bad_call", "bad_jump")


@dataclass(frozen=True)
class Fixture:
    """`code` is the body of the untrusted function f, and `trusted` that of both gates."""

    code: str = "bx lr"
    trusted: str = "bx lr"
    vectors: Sequence[str] = VECTORS
    handlers: Sequence[str] = HANDLERS
    regions: Mapping[int, Sequence[int]] = field(default_factory=dict)
    plan: Mapping[str, Any] = field(default_factory=dict)
    symbols: Mapping[str, int] = field(default_factory=dict)
    manifest: Mapping[str, Any] | None = field(default_factory=dict)
    code_bytes: int = 0x1000

    def table(self) -> list[list[int]]:
        rows = {
            0: region(0, 1 << 32, PRIVILEGED),
            1: region(FLASH, self.code_bytes, READ_ONLY, execute=True),
            2: region(RAM, 0x20000, OPEN),
            3: region(0x40000000, 0x20000, OPEN),
            6: region(RAM + 0x200 - 64, 64, NO_ACCESS),
            **self.regions,
        }
        pairs = (rows.get(number, (0, 0)) for number in range(8))
        return [[base | 16 | number, rasr] for number, (base, rasr) in enumerate(pairs)]

    def link(self, folder: Path) -> Path:
        (folder / "manifest.json").write_text(json.dumps(self._manifest()))
        (folder / "case.s").write_text(self._source())
        symbols = {**SYMBOLS, **self.symbols, "CODE_BYTES": self.code_bytes}
        definitions = [f"--defsym={name}={value}" for name, value in symbols.items()]
        for command in (
            ["as", "-g", "-mcpu=cortex-m4", "-mfpu=fpv4-sp-d16", f"-I{FOLDER}", "case.s"],
            ["ld", *definitions, f"-T{FOLDER / 'image.ld'}", "a.out", "-o", "case.elf"],
        ):
            subprocess.run([f"arm-none-eabi-{command[0]}", *command[1:]], cwd=folder, check=True)
        return folder / "case.elf"

    def _manifest(self) -> dict[str, object]:
        return {
            "version": 1,
            "label": 0xDEDEDEDE,
            "gates": ["public_gate", *(f"__kage_{name}" for name in ROUTINES)],
            "kernelGates": ["kernel_gate"],
            "trampolines": ["kage_reset", "kage_dispatch", "kage_dispatch_trusted", "kage_enter"],
            "kernelFunctions": [],
            "plan": {**PLAN, **self.plan},
            **(self.manifest or {}),
        }

    def _source(self) -> str:
        table = ", ".join(str(word) for row in self.table() for word in row)
        manifest = '.section .kage.manifest; .incbin "manifest.json"'
        lines = [
            '.include "core.s"',
            f"function f; {self.code}",
            f".section .kage.text; function gate_body; {self.trusted}",
            f'.section .kage.vectors, "a"; .word {", ".join(self.vectors)}',
            f'.section .isr_vector, "a"; .word {", ".join(self.handlers)}',
            f'.section .kage.mpu, "a"; .word {table}',
            "" if self.manifest is None else manifest,
        ]
        return "\n".join(lines) + "\n"
