"""What a user or an IDE sees: the three formats, exit statuses, suppressions and bad input."""

from __future__ import annotations

import json
import random
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import jsonschema
import pytest
from fixtures import Fixture

from firmware import ROOT, package
from kage_scanner.__main__ import main
from kage_scanner.rules import RULES

Run = Callable[..., "tuple[int, str, str]"]

BAD_STORE = Fixture("\nnop\nstr r0, [r1]\nbx lr")
RISKY = Fixture(plan={"acceptedRisks": ["dma-into-stacks"]})


@pytest.fixture
def run(capsys: pytest.CaptureFixture[str]) -> Run:
    return lambda *arguments: (main([str(word) for word in arguments]), *capsys.readouterr())


def suppressing(fixture: Fixture, rule: str, where: str, reason: str = "audited") -> Fixture:
    suppressions = [{"rule": rule, "where": where, "reason": reason}]
    return replace(fixture, plan={**fixture.plan, "suppressions": suppressions})


def test_text_has_gccs_form(run: Run, tmp_path: Path) -> None:
    status, output, _ = run(BAD_STORE.link(tmp_path), "--quiet")
    assert status == 1
    cause = r"in f at 0x0800\w{4}: `str r0, \[r1\]` may write protected memory"
    assert re.fullmatch(
        rf"{tmp_path}/case.s:4:1: error: {cause}\. .+ \[privileged-store]\n", output
    )


def test_a_good_image_is_silent_when_quiet(run: Run, tmp_path: Path) -> None:
    image = Fixture("cpsid i; bx lr").link(tmp_path)
    assert run(image, "--quiet") == (0, "", "")
    assert "Verified: 0 errors, 0 warnings" in run(image)[1]


def test_an_image_without_debug_information_is_the_place(run: Run, tmp_path: Path) -> None:
    image = BAD_STORE.link(tmp_path)
    subprocess.run(["arm-none-eabi-strip", "--strip-debug", image], check=True)
    assert run(image)[1].startswith(f"{image}: error: in f at ")


def test_sarif_is_valid_and_names_the_line(run: Run, tmp_path: Path) -> None:
    folder = tmp_path / "café au lait"
    folder.mkdir()
    image = suppressing(replace(BAD_STORE, plan=RISKY.plan), "accepted-risk", "*").link(folder)
    _, output, _ = run(image, "--format", "sarif", "--sarif", folder / "kage.sarif")
    log = json.loads(output)
    jsonschema.validate(log, json.loads((package("sarif-schema") / "schema.json").read_bytes()))
    assert (folder / "kage.sarif").read_text() == output
    error, warning, *_ = log["runs"][0]["results"]
    place = error["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == (folder / "case.s").as_uri()
    assert (error["ruleId"], place["region"]["startLine"]) == ("privileged-store", 4)
    assert warning["suppressions"] == [{"kind": "external", "justification": "audited"}]


@pytest.mark.parametrize(
    ("fixture", "errors", "warnings"),
    [
        (RISKY, 0, 1),
        (suppressing(RISKY, "accepted-risk", "dma-*"), 0, 0),
        (suppressing(RISKY, "accepted-risk", "other"), 0, 1),
        (suppressing(RISKY, "accepted-risk", "*", reason=" "), 0, 1),
        (suppressing(Fixture("check r0; bx r0"), "stitchable-gadget", "case.s"), 0, 0),
        (suppressing(Fixture("check r0; bx r0"), "stitchable-gadget", "f"), 0, 0),
        (suppressing(BAD_STORE, "privileged-store", "*"), 1, 0),
    ],
)
def test_only_a_warning_with_a_reason_is_suppressed(
    run: Run, tmp_path: Path, fixture: Fixture, errors: int, warnings: int
) -> None:
    status, output, _ = run(fixture.link(tmp_path), "--format", "json")
    report = json.loads(output)
    assert (status, report["errors"], report["warnings"]) == (errors, errors, warnings)


@pytest.mark.parametrize(
    ("code", "depth", "left_out"),
    [
        ("enter; bl g; leave; function g; push {r0-r3}; pop {r0-r3}; bx lr", 24, []),
        ("b g; function g; sub sp, #40; add sp, #40; bx lr", 40, []),
        ("enter; bl public_gate; leave", 8, []),
        ("enter; bl f; leave", 8, ["recursion"]),
        ("enter; check r0; blx r0; leave", 8, ["indirect calls"]),
    ],
)
def test_a_depth_says_whether_it_is_a_bound(
    run: Run, tmp_path: Path, code: str, depth: int, left_out: list[str]
) -> None:
    fixture = Fixture(code, plan={"tasks": [{"name": "t", "entry": "f", "stackBytes": 512}]})
    stack = json.loads(run(fixture.link(tmp_path), "--format", "json")[1])["stacks"][0]
    assert (stack["depth"], stack["leftOut"], stack["isBound"]) == (depth, left_out, not left_out)


def test_a_call_chain_may_be_longer_than_pythons_stack(run: Run, tmp_path: Path) -> None:
    chain = "".join(f"enter; bl g{n}; leave; function g{n};" for n in range(1500)) + "bx lr"
    plan = {"tasks": [{"name": "t", "entry": "f", "stackBytes": 1 << 16}]}
    image = Fixture(chain, plan=plan, code_bytes=1 << 16).link(tmp_path)
    assert json.loads(run(image, "--format", "json")[1])["stacks"][0]["depth"] == 8 * 1500


def strip(image: Path) -> Any:
    return subprocess.run(["arm-none-eabi-strip", image], check=True)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda image: image.write_bytes(b""), "not an ELF file"),
        (lambda image: image.write_text(":020000040800F2\n"), "not an ELF file"),
        (lambda image: image.write_bytes(image.read_bytes()[:30]), "truncated"),
        (lambda image: image.write_bytes(image.read_bytes()[:-50]), "truncated"),
        (lambda image: image.write_bytes(Path(sys.executable).read_bytes()), "32-bit Arm"),
        (lambda image: image.with_name("a.out").replace(image), "not a linked image"),
        (lambda image: image.write_bytes(image.read_bytes().replace(b'{"v', b"[[[")), "manifest"),
        (lambda image: image.unlink(), "No such file"),
        (strip, "stripped"),
    ],
)
def test_bad_input_gets_one_line(
    run: Run, tmp_path: Path, spoil: Callable[[Path], Any], cause: str
) -> None:
    image = Fixture().link(tmp_path)
    spoil(image)
    status, output, errors = run(image)
    assert (status, output) == (1, "")
    assert re.fullmatch(f"{image}: error: .*{cause}.*\n", errors)


def test_random_damage_never_escapes_as_an_exception(run: Run, tmp_path: Path) -> None:
    image = replace(BAD_STORE, code_bytes=0x200).link(tmp_path)
    original = image.read_bytes()
    used = [offset for offset in range(len(original) - 8) if any(original[offset : offset + 8])]
    generator = random.Random(4)
    statuses = set()
    for _ in range(400):
        damaged = bytearray(original)
        for offset in generator.sample(used, 3):
            damaged[offset] = generator.randrange(256)
        image.write_bytes(damaged)
        statuses.add(run(image)[0])
    assert 1 in statuses


def test_the_manual_explains_every_rule() -> None:
    manual = (ROOT / "docs" / "scanner.md").read_text(encoding="utf-8")
    assert [rule.id for rule in RULES if f"| `{rule.id}` |" not in manual] == []
