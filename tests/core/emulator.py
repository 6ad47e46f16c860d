"""Runs a case of the test firmware. It starts QEMU itself, since `kage run` knows one machine and
has neither a command line for the firmware nor a way through a reset."""

from __future__ import annotations

import re
import resource
import struct
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.boards import Board
from firmware import ROOT, VIOLATION_STATUS, Image

EMULATOR_MAGIC = 0x554D4551
STATUSES = {0: "unharmed", 42: "took effect"}
KINDS = {
    int(number): name.lower()
    for name, number in re.findall(
        r"#define KAGE_(\w+) (\d+)\n", (ROOT / "kage-middleware/core/kage_violation.h").read_text()
    )
}


@dataclass(frozen=True)
class Case:
    """firmware/test.h explains these."""

    name: str
    place: str = "task"
    writer: str = "word"
    culprit: str = "itself"

    def __str__(self) -> str:
        return f"{self.name} {self.place} {self.writer} {self.culprit}"


@dataclass(frozen=True)
class Record:
    kind: str
    pc: int
    address: int
    detail: int
    exception: int
    task: str


@dataclass(frozen=True)
class Run:
    status: int
    output: str
    errors: str

    @property
    def record(self) -> Record | None:
        line = re.search(r"^kage-violation (.*)$", self.errors, re.MULTILINE)
        if not line:
            return None
        _, kind, pc, address, detail, exception, *name = (int(w, 16) for w in line[1].split())
        task = struct.pack("<4I", *name).rstrip(b"\0").decode()
        return Record(KINDS[kind], pc, address, detail, exception, task)

    @property
    def outcome(self) -> str:
        """`unharmed`, `took effect`, or the kind of violation that ended the run."""
        if self.status in STATUSES:
            return STATUSES[self.status]
        if self.record and (self.status == VIOLATION_STATUS or "Lockup" in self.errors):
            return self.record.kind
        return f"status {self.status}: {self.output}{self.errors}"


@dataclass(frozen=True)
class Firmware:
    board: Board
    image: Image
    bootloader: Path

    def command(self, case: Case, number: int | None = None, reports: bool = True) -> list[str]:
        symbols = self.image.symbols
        line = f"{case} {symbols['hijacked'] | 1 if number is None else number}"
        words = [
            *f"qemu-system-arm -machine {self.board.machine} -icount shift=4,sleep=off".split(),
            *["-accel", "tcg,tb-size=4", "-nodefaults", "-display", "none", "-serial", "stdio"],
            *["-semihosting-config", f"enable=on,target=native,arg={line}"],
            *["-kernel", str(self.bootloader), "-device", f"loader,file={self.image.path}"],
        ]
        if self.board.is_m7:
            words += ["-global", "cortex-m7-arm-cpu.pmsav7-dregion=16"]
        if reports and "kage_emulator" in symbols:
            mark = f"loader,data-len=4,data={EMULATOR_MAGIC},addr={symbols['kage_emulator']}"
            words += ["-device", mark]
        return words

    def run(
        self,
        case: Case,
        number: int | None = None,
        options: Sequence[str] = (),
        reports: bool = True,
        timeout: int = 120,
    ) -> Run:
        done = subprocess.run(
            [*self.command(case, number, reports), *options],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="latin-1",
            timeout=timeout,
            check=False,
            # QEMU aborts when the processor locks up.
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)),
        )
        return Run(done.returncode, done.stdout, done.stderr)
