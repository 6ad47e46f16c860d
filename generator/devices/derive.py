"""Writes the device data: derive.py CRATE OUTPUT, where CRATE is stm32-metapac's src folder."""

from __future__ import annotations

import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import facts
import metapac
from metapac import Chip

Json = dict[str, Any]

FLASH_START = 0x08000000


def applies(pattern: str, chip: Chip) -> bool:
    return re.match(f"STM32(?:{pattern})", chip.name) is not None


def span(name: str, start: int, size: int) -> Json:
    return {"name": name, "start": hex(start), "size": hex(size)}


def alias(name: str, start: int, size: int, target: int) -> Json:
    return {"range": span(name, start, size), "target": hex(target)}


def flash(chip: Chip) -> list[tuple[int, int]]:
    """The start and end of each stretch of program flash."""
    stretches: list[tuple[int, int]] = []
    for bank in sorted(chip.memories, key=lambda memory: memory.start):
        if bank.name.startswith("BANK"):
            start, end = bank.start, bank.start + bank.size
            if stretches and start <= stretches[-1][1]:
                start, earlier_end = stretches.pop()
                end = max(end, earlier_end)
            stretches.append((start, end))
    return stretches


def erasure(chip: Chip) -> Json:
    """Where an option bit chooses between one bank and two, the figures are those of the banks as
    the chip leaves the factory, with the smaller pages. The core's policies read the bit."""
    banks = [memory for memory in chip.memories if memory.name.startswith("BANK")]
    second = [bank.start for bank in banks if bank.name.startswith("BANK_2")]
    modes = sum(bank.start == FLASH_START for bank in banks)
    end = flash(chip)[-1][1]
    if applies(facts.TWO_BANKS_BY_OPTION, chip):
        end = min(second, default=(FLASH_START + end) // 2)
    elif second and modes == 1:
        end = min(second)
    _, mask, value = next(row for row in facts.DUAL_BOOT if applies(row[0], chip))
    return {
        "bankSize": hex(end - FLASH_START),
        "pageSize": hex(min(bank.sector for bank in banks)),
        "bankOption": hex(next(bits for parts, bits in facts.BANK_OPTIONS if applies(parts, chip))),
        "dualBootMask": hex(mask),
        "dualBootValue": hex(value),
    }


def ram_and_aliases(chip: Chip) -> tuple[list[Json], list[Json]]:
    """A bank with two addresses is listed at the one on the system bus. The other is an alias."""
    banks = {m.name: (m.start, m.size) for m in chip.memories if m.kind == "Ram"}
    for pattern, more in facts.MORE_RAM.items():
        if applies(pattern, chip):
            banks.update({name: (start, size) for name, start, size in more})
    if applies(r"H7.*-CM4", chip):
        del banks["ITCM"], banks["DTCM"]
    ram, aliases = [], []
    for name, (start, size) in sorted(banks.items(), key=lambda bank: bank[1]):
        stem = name.removesuffix("_ICODE")
        twin = banks.get(stem) or banks.get(f"{stem}_DCODE")
        if stem != name and twin:
            aliases.append(alias(name, start, size, twin[0]))
            continue
        bank: Json = {"range": span(stem.removesuffix("_DCODE"), start, size)}
        for key, pattern in ("spare", facts.SPARE_BANKS), ("isolated", facts.ISOLATED_BANKS):
            if re.fullmatch(f"STM32(?:{pattern})", f"{chip.name}:{name}"):
                bank[key] = True
        ram.append(bank)
    for pattern, others in facts.MORE_ALIASES.items():
        if applies(pattern, chip):
            aliases += [alias(*other) for other in others]
    return ram, aliases


def describe_chip(chip: Chip) -> Json:
    cpu, regions = next((cpu, n) for pattern, cpu, n in facts.CORES if applies(pattern, chip))
    ram, aliases = ram_and_aliases(chip)
    stretches = flash(chip)
    mirror = next(start for pattern, start in facts.FLASH_ALIASES if applies(pattern, chip))
    if mirror is not None:
        aliases.append(alias("FLASH", mirror, stretches[-1][1] - FLASH_START, FLASH_START))
    return {
        "line": chip.line,
        "cpu": cpu,
        "mpuRegions": regions,
        "irqCount": max(chip.interrupts.values()) + 1,
        "flash": [span("FLASH", start, end - start) for start, end in stretches],
        "erasure": erasure(chip),
        "ram": ram,
        "aliases": aliases,
    }


def describe_line(chips: list[Chip]) -> Json:
    """What any chip of a product line has. To guard a peripheral that is absent does no harm."""
    peripherals: dict[str, int] = {}
    interrupts: dict[str, int] = {}
    guards = {}
    for chip in chips:
        own = dict(chip.peripherals)
        for pattern, more in facts.MORE_PERIPHERALS.items():
            if applies(pattern, chip):
                own.update(more)
        peripherals.update(own)
        interrupts.update(chip.interrupts)
        for rank, guard in enumerate(facts.GUARDS):
            if applies(guard.parts, chip):
                for name in filter(re.compile(guard.peripheral).fullmatch, own):
                    guards[rank, own[name]] = {
                        "range": span(name, own[name] + guard.offset, guard.size),
                        "policy": guard.policy,
                        "argument": hex(guard.argument),
                        "risk": guard.risk,
                    }
    return {
        "guards": [guard for _, guard in sorted(guards.items())],
        "peripherals": {
            name: hex(start)
            for name, start in sorted(peripherals.items(), key=lambda item: (item[1], item[0]))
            if start >> 29 in (2, 5)
        },
        "interrupts": dict(sorted(interrupts.items(), key=lambda item: (item[1], item[0]))),
    }


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def family_text(chips: list[Chip]) -> str:
    """JSON with one text line for each product line, and one for each group of equal chips."""
    lines, groups = defaultdict(list), defaultdict(list)
    for chip in chips:
        lines[chip.line].append(chip)
        groups[compact(describe_chip(chip))].append(chip.name)
    line_rows = [f"{compact(name)}:{compact(describe_line(its))}" for name, its in lines.items()]
    chip_rows = [compact({"parts": parts, **json.loads(text)}) for text, parts in groups.items()]
    return (
        '{"lines":{\n' + ",\n".join(line_rows) + '},\n"chips":[\n' + ",\n".join(chip_rows) + "]}\n"
    )


def main(crate: Path, output: Path) -> None:
    refused = {reason: f"STM32(?:{pattern})" for reason, pattern in facts.REFUSED.items()}
    wanted = re.compile(f"(?!(?:{'|'.join(refused.values())})$)STM32{facts.SUPPORTED}.*")
    families = defaultdict(list)
    for chip in metapac.chips(crate, wanted):
        families[chip.name[:7].lower()].append(chip)
    for family, chips in families.items():
        (output / f"{family}.json").write_text(family_text(chips))
    (output / "refused.json").write_text(json.dumps(refused, indent=2) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
