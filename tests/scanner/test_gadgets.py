"""The gadget finder against ROPgadget, on CoreMark with three tasks."""

from __future__ import annotations

import re
import subprocess
import sys
from pathlib import Path

import pytest

from bench import projects
from firmware import Project
from kage_scanner.findings import Severity
from kage_scanner.scan import scan

# The two differences. ROPgadget knows no branch to these registers, and ends a gadget at any wide
# LDM, though PC is not in its list.
ROPGADGET_OMITS = re.compile(r"bl?x\w* (sl|fp|ip|sp|pc)$")
NO_GADGET = re.compile(r"(ldm|pop)[^;]*(?<!pc)}$")


@pytest.fixture(scope="module")
def coremark(tmp_path_factory: pytest.TempPathFactory) -> Project:
    return projects.create(tmp_path_factory.mktemp("coremark") / "app", "coremark")


def ropgadget(image: Path) -> list[tuple[int, str]]:
    program = Path(sys.executable).with_name("ROPgadget")
    listing = subprocess.check_output([program, "--thumb", "--all", "--binary", image], text=True)
    return [(int(at, 16), text) for at, text in re.findall(r"^(0x\w+) : (.*)$", listing, re.M)]


@pytest.mark.parametrize("protected", [False, True], ids=["stock", "kage"])
def test_it_finds_what_ropgadget_finds(coremark: Project, protected: bool) -> None:
    image = coremark.build(protected, "gcc", "3").path
    result = scan(image)
    assert (result.count(Severity.ERROR) == 0) == protected
    ours = {(gadget.address, gadget.text) for gadget in result.gadgets.found}
    theirs = set(ropgadget(image))
    assert len(ours & theirs) > 1000
    others = [text for _, text in ours - theirs if not ROPGADGET_OMITS.search(text)]
    others += [text for _, text in theirs - ours if not NO_GADGET.search(text)]
    # In data, one of ROPgadget's patterns now and then overlaps another, or half an instruction.
    assert len(others) < len(ours) / 100, others
    counts = result.gadgets.counts()
    if protected:
        assert counts["reachable"] < counts["found"] / 20
        assert counts["shadowReturns"] > 0
