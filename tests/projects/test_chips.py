"""Every supported chip gets a plan that the scanner accepts. `-s` prints the count."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from plans import Span, link, plan_each, skeleton, stub

from firmware import ROOT

K = 1024


def span(entry: Any) -> Span:
    return int(entry["start"], 16), int(entry["size"], 16)


def main_ram(chip: Any) -> Span:
    """The region that ST's scripts give to .bss: the banks that run on from the usual address."""
    name = chip["parts"][0]
    if name.startswith("STM32H7") and name.endswith("-CM4"):
        return 0x10000000, 288 * K
    start = end = 0x24000000 if name.startswith("STM32H7") else 0x20000000
    for at, size in sorted(span(bank["range"]) for bank in chip["ram"]):
        end += size if at == end else 0
    return start, end - start


def test_every_chip_gets_a_plan_that_the_scanner_accepts(tmp_path: Path) -> None:
    chips = {
        skeleton(
            tmp_path / chip["parts"][0], chip["parts"][0], span(chip["flash"][0]), main_ram(chip)
        ): chip
        for family in sorted((ROOT / "generator-templates" / "devices").glob("stm32*.json"))
        for chip in json.loads(family.read_text())["chips"]  # each stands for all its equal parts
    }
    plan_each(list(chips))
    code = stub(tmp_path / "stub.o", 12 * K)
    large, small, refused = [], [], []
    for project, chip in chips.items():
        roomy = sum(span(bank["range"])[1] for bank in chip["ram"]) >= 32 * K
        (large if roomy else small).extend(chip["parts"])
        if (refusal := project / "refusal.txt").exists():
            assert not roomy and "bytes short" in refusal.read_text(), (
                project,
                refusal.read_text(),
            )
            refused.extend(chip["parts"])
        else:
            assert link(project, code).findings == [], project
    print(f"\n{len(large)} parts have 32 KB or more, {len(small)} less; refused: {refused}")
    assert len(large) >= 800
    assert refused == ["STM32L100C6", "STM32L100C6-A"]  # with 4 KB of RAM
