"""The whole result as JSON, for `kage report` and for scripts."""

from __future__ import annotations

import json

from ..findings import Finding, Severity
from ..scan import Scan


def render(scan: Scan) -> str:
    report = {
        "version": 1,
        "image": str(scan.image.path),
        "errors": scan.count(Severity.ERROR),
        "warnings": scan.count(Severity.WARNING),
        "findings": [_finding(finding) for finding in scan.findings],
        "gadgets": scan.gadgets.counts(),
        "stacks": [
            {
                "name": name,
                "depth": depth.bytes,
                "size": size,
                "isBound": not depth.left_out,
                "leftOut": sorted(depth.left_out),
                "chain": [scan.image.describe(entry) for entry in depth.chain],
            }
            for name, _, depth, size in scan.stacks
        ],
    }
    return json.dumps(report, indent=2) + "\n"


def _finding(finding: Finding) -> dict[str, object]:
    file, line, column = finding.source or (None, None, None)
    return {
        "rule": finding.rule.id,
        "severity": finding.rule.severity.value,
        "message": finding.message,
        "remedy": finding.rule.remedy,
        "address": finding.address,
        "function": finding.function,
        "file": file,
        "line": line,
        "column": column,
        "suppressed": finding.suppressed_because,
    }
