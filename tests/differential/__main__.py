"""The long run: PYTHONPATH=tests tools/python -m differential csmith 2000"""

from __future__ import annotations

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from differential.bench import Bench
from differential.cases import Batch

# Each kind's generator, and how many of its cases fit an image.
KINDS = {
    "csmith": (Batch.add_csmith, 200),
    "frames": (Batch.add_frames, 50),
    "sequences": (Batch.add_sequences, 2500),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="differential", description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("count", type=int, help="how many cases to compare")
    parser.add_argument("--seed", type=int, default=0, help="the first seed, to resume a run")
    options = parser.parse_args()
    generate, per_image = KINDS[options.kind]

    folder = Path(tempfile.mkdtemp(prefix="kage-differential-"))
    print(f"Working in {folder}, which a failure leaves in place.", flush=True)
    bench = Bench(folder)
    compared, seed = 0, options.seed
    while compared < options.count:
        seeds = range(seed, seed + min(per_image, options.count - compared))
        batch = Batch(folder)
        generate(batch, seeds)
        result = bench.compare(batch)
        if result.different:
            print("Protected and stock differ in:", *result.different, sep="\n  ")
            return 1
        compared, seed = compared + len(result.same), seeds.stop
        print(f"{compared} the same, of seeds {options.seed} to {seed - 1}", flush=True)
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
