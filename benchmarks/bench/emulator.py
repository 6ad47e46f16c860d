"""Runs a suite's image in QEMU with the tracing plugin."""

from __future__ import annotations

import re
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from firmware import ROOT
from kage_scanner.image import Image

from . import trace

# An instruction takes 16 ns, so a 1 ms tick comes about as often as at 80 MHz.
_QEMU = (
    "qemu-system-arm -machine b-l475e-iot01a -icount shift=4,sleep=off -nodefaults -display none"
    " -serial stdio -no-reboot -semihosting-config enable=on,userspace=on"
)


class BenchmarkError(Exception):
    """A build or a run failed, or gave a wrong result."""


class Run(NamedTuple):
    console: str
    cases: dict[str, list[Sequence[int]]]  # the spans of each case


@cache
def plugin() -> Path:
    library = ROOT / "build" / "bench" / "trace.so"
    library.parent.mkdir(parents=True, exist_ok=True)
    source = ROOT / "benchmarks" / "trace.c"
    subprocess.run(["gcc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    return library


def run(image: Image) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        # QEMU splits its options at commas, so the plugin gets no path from outside.
        Path(folder, "trace.so").symlink_to(plugin())
        option = f"./trace.so,stamp={image.values['bench_now'] & ~1:x},output=trace"
        done = subprocess.run(
            [*_QEMU.split(), "-plugin", option, "-kernel", image.path.resolve()],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        spans = list(trace.spans(Path(folder, "trace").read_bytes() + bytes(4)))
    reports = re.findall(r"^bench (\S+)(.*)$", done.stdout, re.MULTILINE)
    if done.returncode or not done.stdout.endswith("finished\n"):
        raise BenchmarkError(f"`kage run {image.path}` fails:\n{done.stdout}{done.stderr}")
    in_order = iter(spans)
    cases = {name: [next(in_order) for _ in counts.split()] for name, counts in reports}
    return Run(done.stdout, cases)
