"""The scanner rejects a good image once any one piece of its hardening is undone.

KAGE_MUTANTS is the most mutants of each kind in each image, and KAGE_SEED picks them.
"""

from __future__ import annotations

import os
import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pytest
from mutants import MUTATORS, Line, Mutant, Mutator, labels, mpu, stack, stores, untrusted_code

from firmware import THOROUGH, Project
from kage_scanner import rules
from kage_scanner.claims import read_claims
from kage_scanner.findings import Severity
from kage_scanner.flow.program import Program, analyse
from kage_scanner.flow.values import ENTRY_SP
from kage_scanner.image import Image, load_image
from kage_scanner.ranges import Range

COUNT = int(os.environ.get("KAGE_MUTANTS", "100" if THOROUGH else "6"))
SEED = int(os.environ.get("KAGE_SEED", "1"))


@pytest.fixture(scope="module")
def project(new_project: Callable[..., Project]) -> Project:
    project = new_project(Path(__file__).with_name("app.c"))
    # Without printf's floating point, the image is half as large.
    settings = (project.path / ".cproject").read_text()
    project.write(
        ".cproject", settings.replace('printffloat" value="true', 'printffloat" value="false')
    )
    return project


@pytest.fixture(scope="module", params=["gcc-2", "clang-s"])
def good(request: pytest.FixtureRequest, project: Project) -> tuple[Image, list[Line]]:
    image = load_image(project.build(True, *request.param.split("-")).path)
    assert not errors(image)
    return image, untrusted_code(image)


def walk(image: Image) -> Program:
    return analyse(image, read_claims(image, image.manifest or b""))


def errors(image: Image) -> list[str]:
    findings = rules.check_program(walk(image))
    return [finding.rule.id for finding in findings if finding.rule.severity is Severity.ERROR]


def mutated(image: Image, mutant: Mutant) -> Image:
    segments = []
    for segment in image.segments:
        data, offset = bytearray(segment.data), mutant.address - segment.start
        if segment.range.holds(mutant.address):
            data[offset : offset + len(mutant.replacement)] = mutant.replacement
        segments.append(segment._replace(data=bytes(data)))
    return replace(image, segments=segments)


def mpu_table(image: Image) -> list[int]:
    return image.words(
        Range(image.values["__kage_mpu_table"], image.values["__kage_mpu_table_end"])
    )


def permits(table: list[int], address: int) -> tuple[bool, bool]:
    """Whether an unprivileged store and a fetch succeed, by the architecture's pseudocode."""
    store, fetch = False, address >> 29 in (0, 1, 3, 4)
    # The last region is the guard, which the core moves.
    for rbar, rasr in zip(table[:-2:2], table[1::2]):
        bits = (rasr >> 1 & 31) + 1
        hit = rasr & 1 and address >> bits == rbar >> bits
        if hit and not rasr >> 8 + (address >> bits - 3 & 7) & 1:
            access = rasr >> 24 & 7
            store, fetch = access == 3, bool(access) and not rasr >> 28 & 1
    return store, fetch


def stores_no_further(image: Image, mutant: Mutant) -> bool:
    """A STR is as safe as the STRT that it replaces, if it can only reach what that one could.

    That is a constant address which the MPU leaves open, or the function's own frame.
    """
    traces = walk(image).untrusted.values()
    found = [store for trace in traces for store in trace.stores if store.address == mutant.address]
    return bool(found) and all(
        permits(mpu_table(image), store.target)[0]
        if isinstance(store.target, int)
        else store.target and store.sp <= store.target < ENTRY_SP
        for store in found
    )


def opens_nothing(image: Image, _: Mutant) -> bool:
    """An MPU flip is safe if it leaves all of these closed, and only the image executable.

    Such a flip closes memory, changes a region that is off, or opens addresses that hold nothing.
    """
    values, table = image.values, mpu_table(image)
    flash, shadow = range(0x08000000, 0x08100000, 256), range(0x10000000, 0x10008000, 256)
    registers = [0x40010000, 0x40010018, 0x40020008, 0x40020408, 0x40022014]
    bit_bands = [0x42000000 + 32 * (address - 0x40000000) for address in registers]
    protected = [0, *flash, *(at for at in shadow if at < values["__kage_noinit_end"])]
    protected += [values["__kage_main_stack_start"] - depth for depth in (4, 64)]
    elsewhere = [*range(0, 0xE0000000, 1 << 24), *flash, *shadow]
    return not any(permits(table, at)[0] for at in (*protected, *registers, *bit_bands)) and all(
        image.read(at, 2) for at in elsewhere if permits(table, at)[1]
    )


def always_stops(image: Image, mutant: Mutant) -> bool:
    """A check that loses its comparison is safe if it follows a BEQ: it then never passes."""
    before = [line.text for line in untrusted_code(image) if line.address < mutant.address]
    flags_from = next(text for text in reversed(before) if not text.startswith(("ldr", "cbz")))
    return mutant.original.startswith("cmp") and flags_from.startswith("beq")


def stays_in_place(_: Image, mutant: Mutant) -> bool:
    """__kage_stack_move both checks SP and moves it. Without it, the frame keeps its size."""
    return "__kage_stack_move" in mutant.original


# The only mutants that may be accepted.
SAFE = {stores: stores_no_further, labels: always_stops, stack: stays_in_place, mpu: opens_nothing}


@pytest.mark.parametrize("mutator", MUTATORS)
def test_mutants_are_rejected(good: tuple[Image, list[Line]], mutator: Mutator) -> None:
    image, code = good
    mutants = list(mutator(image, code))
    assert mutants
    chosen = random.Random(SEED).sample(mutants, min(COUNT, len(mutants)))
    accepted = [mutant for mutant in chosen if not errors(mutated(image, mutant))]
    print(f"{mutator.__name__}: {len(chosen)} mutants, {len(accepted)} accepted")
    assert not [
        f"{image.describe(mutant.address)}: {mutant.original} -> {mutant.replacement.hex()}"
        for mutant in accepted
        if not (mutator in SAFE and SAFE[mutator](mutated(image, mutant), mutant))
    ]
