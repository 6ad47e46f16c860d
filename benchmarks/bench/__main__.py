"""The command behind `make bench`. Its status is 1 if a figure misses what it must reach."""

from __future__ import annotations

import argparse
import json
import sys
from fnmatch import fnmatch
from itertools import product
from typing import Any

from firmware import COMPILERS

from . import gadgets, profile, projects, publish, table, timing
from .emulator import BenchmarkError
from .measure import measure_all
from .rows import ROWS

_OUTPUT = projects.FOLDER / "results.json"
_EXTRAS = ("gadgets", "timing")


def _options() -> argparse.Namespace:
    keys = ", ".join((*(row.key for row in ROWS), *_EXTRAS))
    parser = argparse.ArgumentParser(prog="benchmarks/run", epilog=f"Rows: {keys}.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a key, a glob or a suite's name")
    parser.add_argument("--compiler", choices=COMPILERS, action="append")
    parser.add_argument("--build", choices=projects.BUILDS, action="append", help="besides stock")
    for flag, meaning in {
        "--profile": "Kage's cycles in each function",
        "--listing": "the cycles of each instruction",
        "--cpu-time": "judge builds by CPU time, for a machine that is busy",
        "--publish": "measure nothing, and copy the last run's figures into the docs",
    }.items():
        parser.add_argument(flag, action="store_true", help=meaning)
    options = parser.parse_args()
    wanted = options.rows or ["*"]
    options.rows = [
        row for row in ROWS if any(fnmatch(row.key, it) or it == row.suite for it in wanted)
    ]
    options.extras = [key for key in _EXTRAS if any(fnmatch(key, it) for it in wanted)]
    if not options.rows and not options.extras:
        parser.error(f"no such row; choose from {keys}")
    return options


def _measure(options: argparse.Namespace) -> dict[str, Any]:
    # First, while this process is small: a child's peak memory starts from its parent's.
    times = timing.measure(options.cpu_time) if "timing" in options.extras else []
    builds = list(dict.fromkeys(["stock", *(options.build or projects.BUILDS)]))
    compilers = options.compiler or COMPILERS
    pairs = list(product(options.rows, compilers))
    measure_all(row.variant(compiler, build) for row, compiler in pairs for build in builds)
    for row, compiler in pairs:
        for build in builds if options.listing else ():
            print(*profile.listing(row, compiler, build), sep="\n")
        if options.profile:
            print(*profile.functions(row, compiler), "", sep="\n")
    rows = [table.result(row, compiler, builds) for row, compiler in pairs]
    found = gadgets.measure_counts(compilers) if "gadgets" in options.extras else []
    print(f"Cycles are modelled. A pair is {' / '.join(compilers)}.\n")
    print(table.render(rows), gadgets.render(found), sep="\n", flush=True)
    print(timing.render(times))
    return {"rows": rows, "gadgets": found, "times": times, "tools": publish.tools()}


def main() -> int:
    options = _options()
    if options.publish:
        publish.publish(json.loads(_OUTPUT.read_bytes()))
        return 0
    results = _measure(options)
    _OUTPUT.write_text(json.dumps(results, indent=1))
    print(f"Wrote {_OUTPUT}")
    return any(result["holds"] is False for result in (*results["rows"], *results["times"]))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BenchmarkError, AssertionError, OSError) as error:
        sys.exit(f"bench: {error}")
