"""The command behind `make bench`. Its status is 1 if a figure misses what it must reach."""

from __future__ import annotations

import argparse
import json
import sys
from fnmatch import fnmatch

from firmware import COMPILERS

from . import profile, projects, table, timing
from .emulator import BenchmarkError
from .rows import ROWS


def _options() -> argparse.Namespace:
    keys = ", ".join(row.key for row in ROWS) + ", timing"
    parser = argparse.ArgumentParser(prog="benchmarks/run", epilog=f"Rows: {keys}.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a key, a glob or a suite's name")
    parser.add_argument("--compiler", choices=COMPILERS, action="append")
    parser.add_argument("--build", choices=projects.BUILDS, action="append", help="besides stock")
    parser.add_argument("--profile", action="store_true", help="Kage's cycles in each function")
    parser.add_argument("--listing", action="store_true", help="the cycles of each instruction")
    options = parser.parse_args()
    wanted = options.rows or ["*"]
    options.rows = [
        row for row in ROWS if any(fnmatch(row.key, it) or it == row.suite for it in wanted)
    ]
    options.timing = any(fnmatch("timing", it) for it in wanted)
    if not options.rows and not options.timing:
        parser.error(f"no such row; choose from {keys}")
    return options


def main() -> int:
    options = _options()
    builds = list(dict.fromkeys(["stock", *(options.build or projects.BUILDS)]))
    pairs = [(row, compiler) for row in options.rows for compiler in options.compiler or COMPILERS]
    results = [table.result(row, compiler, builds) for row, compiler in pairs]
    for row, compiler in pairs:
        for build in builds if options.listing else ():
            print(*profile.listing(row, compiler, build), sep="\n")
        if options.profile:
            print(*profile.functions(row, compiler), "", sep="\n")
    print(table.markdown([table.HEADINGS, *map(table.cells, results)]), flush=True)
    times = [it for copies in timing.COPIES if options.timing for it in timing.measure(copies)]
    print(table.markdown([timing.HEADINGS, *map(timing.cells, times)]))
    output = projects.FOLDER / "results.json"
    output.write_text(json.dumps({"rows": results, "times": times}, indent=1))
    print(f"Cycles are modelled. Wrote {output}")
    return any(result["holds"] is False for result in (*results, *times))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BenchmarkError, AssertionError) as error:
        sys.exit(f"bench: {error}")
