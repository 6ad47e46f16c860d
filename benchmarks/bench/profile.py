"""Where Kage's cycles go, by function or by instruction."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from .instruction import decode
from .measure import Measurement
from .rows import Row

_LINES = 30


def _by_function(measurement: Measurement, case: str) -> Counter[str]:
    cycles: Counter[str] = Counter()
    for address, cost in measurement.cases[case].profile.items():
        cycles[measurement.image.describe(address).partition("+")[0]] += cost.central
    return cycles


def hardener_share(row: Row, compiler: str) -> float:
    """The part of the added cycles that lies in functions which are hardened, and in stock too."""
    stock, kage = (row.measurement(compiler, build) for build in ("stock", "kage"))
    values = kage.image.values
    trusted = range(values["__kage_text_start"], values["__kage_text_end"])
    hardener = total = 0
    for case in row.cases:
        before, after = _by_function(stock, case), _by_function(kage, case)
        total += sum(after.values()) - sum(before.values())
        hardener += sum(
            after[name] - before[name]
            for name in before.keys() & after.keys()
            if values.get(name, 0) not in trusted
        )
    return hardener / total if total else 0


def functions(row: Row, compiler: str) -> Iterator[str]:
    for case in row.cases:
        stock, kage = (
            _by_function(row.measurement(compiler, build), case) for build in ("stock", "kage")
        )
        yield f"\n{row.suite} {case}, {compiler} -O{row.level}\n{'stock':>9}{'Kage':>9}{'added':>9}"
        changed = [name for name in {**stock, **kage} if stock[name] != kage[name]]
        for name in sorted(changed, key=lambda name: -abs(kage[name] - stock[name]))[:_LINES]:
            yield f"{stock[name]:9}{kage[name]:9}{kage[name] - stock[name]:+9}  {name}"


def listing(row: Row, compiler: str, build: str) -> Iterator[str]:
    image, cases, *_ = row.measurement(compiler, build)
    for case in row.cases:
        yield f"\n{image.path}: {case}\n{'cycles':>9}{'times':>9}"
        for address, cost in cases[case].profile.items():
            text = decode(image.read(address, 4)).text
            yield f"{cost.central:9}{cost.instructions:9}  {image.describe(address):40} {text}"
