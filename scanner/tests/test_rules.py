"""Each rule accepts and rejects its fixtures, and the manual explains it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import code_cases
import image_cases
import pytest
from fixtures import Fixture

from kage_scanner.findings import Severity
from kage_scanner.rules import RULES
from kage_scanner.scan import scan


def cases(code: Mapping[str, Sequence[str]], images: Mapping[str, Sequence[Fixture]]) -> list[Any]:
    return [
        pytest.param(rule, fixture, id=f"{rule}-{number}")
        for rule in sorted({*code, *images})
        for number, fixture in enumerate([*map(Fixture, code.get(rule, ())), *images.get(rule, ())])
    ]


ACCEPTED = cases(code_cases.ACCEPTED, image_cases.ACCEPTED)
REJECTED = cases(code_cases.REJECTED, image_cases.REJECTED)


@pytest.mark.parametrize(("rule", "fixture"), ACCEPTED)
def test_accepted(rule: str, fixture: Fixture, tmp_path: Path) -> None:
    result = scan(fixture.link(tmp_path))
    findings = [found for found in result.findings if found.function in ("f", "g", None)]
    assert rule not in {finding.rule.id for finding in findings}
    assert result.count(Severity.ERROR) == 0


@pytest.mark.parametrize(("rule", "fixture"), REJECTED)
def test_rejected(rule: str, fixture: Fixture, tmp_path: Path) -> None:
    assert rule in {finding.rule.id for finding in scan(fixture.link(tmp_path)).findings}


@pytest.mark.parametrize("fixtures", [ACCEPTED, REJECTED], ids=["accepted", "rejected"])
def test_every_rule_has_fixtures(fixtures: list[Any]) -> None:
    assert {case.values[0] for case in fixtures} == {rule.id for rule in RULES}
