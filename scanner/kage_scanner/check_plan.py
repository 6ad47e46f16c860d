"""Checks MPU tables against their plans with no image: `python -m kage_scanner.check_plan FILE...`.

Each file is a JSON object with `plan`, `table` (pairs of RBAR and RASR) and `symbols`, which holds
the bounds of the arena and the main stack and, if they are known, of the protected sections.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .findings import Finding
from .output.text import finding_line
from .plan import read_plan
from .protection import read_protection
from .rules import check_protection

_NO_SECTIONS = {
    f"__kage_{part}_{edge}": 0 for part in ("data", "bss", "noinit") for edge in ("start", "end")
}


def check_plan(case: Any) -> list[Finding]:
    symbols = {**_NO_SECTIONS, **case["symbols"]}
    return check_protection(read_protection(read_plan(case["plan"]), case["table"], symbols))


def main(files: Sequence[str]) -> int:
    lines = [
        finding_line(finding, file)
        for file in files
        for finding in check_plan(json.loads(Path(file).read_bytes()))
    ]
    sys.stdout.writelines(f"{line}\n" for line in lines)
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
