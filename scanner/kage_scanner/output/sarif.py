"""Findings as SARIF 2.1.0, from which an IDE makes its markers."""

from __future__ import annotations

import json
from pathlib import PurePosixPath, PureWindowsPath
from urllib.parse import quote

from ..findings import Finding, Rule
from ..rules import RULES
from ..scan import Scan
from .text import sentence


def render(scan: Scan) -> str:
    image = scan.image.path.resolve().as_uri()
    run = {
        "tool": {"driver": {"name": "Kage scanner", "rules": [_rule(rule) for rule in RULES]}},
        "results": [_result(finding, image) for finding in scan.findings],
        "properties": {"gadgets": scan.gadgets.counts()},
    }
    return json.dumps({"version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(rule: Rule) -> dict[str, object]:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "help": {"text": rule.remedy},
        "defaultConfiguration": {"level": rule.severity.value},
    }


def _result(finding: Finding, image: str) -> dict[str, object]:
    because = finding.suppressed_because
    return {
        "ruleId": finding.rule.id,
        "ruleIndex": RULES.index(finding.rule),
        "level": finding.rule.severity.value,
        "message": {"text": sentence(finding)},
        "locations": [_location(finding, image)],
        "suppressions": [{"kind": "external", "justification": because}] if because else [],
    }


def _location(finding: Finding, image: str) -> dict[str, object]:
    source = finding.source
    physical: dict[str, object] = {
        "artifactLocation": {"uri": _uri(source.file) if source else image}
    }
    if source:
        physical["region"] = {"startLine": source.line, "startColumn": max(source.column, 1)}
    if finding.address is not None:
        physical["address"] = {"absoluteAddress": finding.address}
    functions = [{"name": finding.function, "kind": "function"}] if finding.function else []
    return {"physicalLocation": physical, "logicalLocations": functions}


def _uri(file: str) -> str:
    for path in (PureWindowsPath(file), PurePosixPath(file)):
        if path.is_absolute():
            return "file://" + quote("/" + path.as_posix().lstrip("/"), safe="/:")
    return quote(file)
