"""Runs a program so that neither it nor anything that it starts can run for ever."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

SECONDS = 1500


def run(
    command: Sequence[str | Path],
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    check: bool = True,
) -> str:
    """Returns all that the program printed.

    `timeout` ends the process group. CDT starts make outside it, where only the inherited limit on
    CPU time reaches, and where a straggler would keep a pipe open, but not a file.
    """
    limits = ["timeout", "-k5", str(SECONDS), "prlimit", f"--cpu={SECONDS}"]
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        status = subprocess.call(
            [*limits, *command], cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        log.seek(0)
        output = log.read()
    assert status == 0 or not check, f"{command[0]} ended with status {status}:\n{output}"
    return output
