"""Runs commands in GDB, attached to `kage run`, and puts its answers into a comparable form."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from firmware import ENVIRONMENT, Image, launcher

APP = Path(__file__).with_name("app.c")
SCRIPT = "source ../Kage/tools/kage.gdb"

_SETTINGS = ["set print address off", "set print symbol off", "set print frame-arguments all"]
_SEPARATOR = "<next answer>"
_FRAME = re.compile(r"^#\d+ +(<signal handler called>|\S+)", re.MULTILINE)


def line(words: str) -> int:
    """The line of app.c whose comment has these words."""
    text = APP.read_text()
    return text.count("\n", 0, text.index(f"/* {words} */")) + 1


def run_to(words: str) -> list[str]:
    return [f"break app.c:{line(words)}", "continue", "delete $bpnum"]


def answers(image: Image, commands: Sequence[str]) -> list[str]:
    """What each command prints."""
    run = [launcher(), "run", image.path, "--gdb", "0"]
    with subprocess.Popen(
        run, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as emulator:
        try:
            assert emulator.stderr
            address = emulator.stderr.readline().split()[-1]
            separated = [part for it in commands for part in (f"echo {_SEPARATOR}", it)]
            output = _gdb(image, [*_SETTINGS, f"target remote {address}", *separated])
        finally:
            emulator.terminate()
    return [answer.strip() for answer in output.split(_SEPARATOR)[1:-1]]


def functions(backtrace: str) -> list[str]:
    return _FRAME.findall(backtrace)


def _gdb(image: Image, commands: Sequence[str]) -> str:
    options = [f"-ex={command}" for command in (*commands, f"echo {_SEPARATOR}", "kill")]
    return subprocess.run(
        ["gdb-multiarch", "-nx", "-batch", *options, image.path],
        cwd=image.path.parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
        check=False,
    ).stdout
