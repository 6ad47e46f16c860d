"""Runs one case of an image. `kage run` would spend ten times as long on starting Java."""

from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass

from firmware import ROOT, VIOLATION_STATUS, Image

QEMU = (
    "qemu-system-arm -machine b-l475e-iot01a -icount shift=4,sleep=off -nodefaults -display none"
    " -serial stdio -no-reboot -semihosting-config enable=on,target=native -kernel"
)
INPUT = 0x10000000  # as in support.h
EMULATOR_MARK = 0x554D4551

_HEADER = (ROOT / "kage-middleware" / "core" / "kage_violation.h").read_text()
KINDS = {int(n): name.lower() for name, n in re.findall(r"#define KAGE_(\w+) (\d+)\n", _HEADER)}


@dataclass(frozen=True)
class Outcome:
    output: str
    kind: str = ""
    places: str = ""  # the functions and source lines that the violation's record leads to


def run_case(image: Image, case: str, argument: int = 0) -> Outcome:
    words = {INPUT: image.symbols[case], INPUT + 4: argument}
    if mark := image.symbols.get("kage_emulator"):
        words[mark] = EMULATOR_MARK
    command = [*QEMU.split(), str(image.path)]
    for address, word in words.items():
        command += ["-device", f"loader,data-len=4,addr={address},data={word}"]
    done = subprocess.run(
        command, input="", capture_output=True, text=True, timeout=300, check=False
    )
    record = re.search(r"^kage-violation (.*)", done.stderr, re.M)
    assert done.returncode == (VIOLATION_STATUS if record else 0), done.stdout + done.stderr
    if not record:
        return Outcome(done.stdout)
    _, kind, pc, _, detail, *_ = record[1].split()
    return Outcome(done.stdout, KINDS[int(kind, 16)], _places(image, pc, detail))


def _places(image: Image, *addresses: str) -> str:
    command = ["arm-none-eabi-addr2line", "-fipe", str(image.path), *addresses]
    places = subprocess.check_output(command, text=True)
    for path, line in re.findall(r"/(Core/Src/\w+\.c):(\d+)", places):
        places += (image.path.parents[1] / path).read_text().splitlines()[int(line) - 1]
    return places
