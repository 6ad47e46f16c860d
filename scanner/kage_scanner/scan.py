"""One scan: read the image, walk its code, run the rules, and place the findings in the source."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from . import rules
from .claims import read_claims
from .depth import StackUse, stack_uses
from .findings import Finding, Severity
from .flow.program import analyse
from .gadgets import GadgetReport, report_protected, report_unprotected
from .image import Image, load_image
from .plan import Suppression
from .rules import gadget, not_hardened, stack_size
from .sources import Sources


@dataclass(frozen=True)
class Scan:
    image: Image
    findings: list[Finding]
    gadgets: GadgetReport
    stacks: list[StackUse]

    def count(self, severity: Severity) -> int:
        return sum(
            finding.rule.severity is severity and not finding.suppressed_because
            for finding in self.findings
        )


def scan(path: Path) -> Scan:
    image = load_image(path)
    if image.manifest is None:
        return Scan(image, [not_hardened.FINDING], report_unprotected(image), [])
    program = analyse(image, read_claims(image, image.manifest))
    sources = Sources(image)
    gadgets = report_protected(program)
    stacks = stack_uses(program)
    findings = [
        *rules.check_program(program),
        *stack_size.check(image, stacks),
        *gadget.check(gadgets, sources),
    ]
    placed = (_place(finding, image, sources) for finding in _in_order(findings))
    suppressions = program.claims.plan.suppressions
    return Scan(image, [_suppress(finding, suppressions) for finding in placed], gadgets, stacks)


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Keeps one finding for each rule and instruction, however many paths lead to it."""

    def order(finding: Finding) -> tuple[int, int, str, str]:
        severity = list(Severity).index(finding.rule.severity)
        return severity, finding.address or 0, finding.rule.id, finding.message

    unique = {(f.rule, f.address or f.message): f for f in sorted(findings, key=order)}
    return list(unique.values())


def _place(finding: Finding, image: Image, sources: Sources) -> Finding:
    if finding.address is None:
        return finding
    function = image.function_at(finding.address)
    # Every link has notes about library code, and their lines are not worth the time.
    users_only = finding.rule.severity is Severity.NOTE
    return replace(
        finding,
        function=function.name if function else None,
        source=sources.line_at(finding.address, users_only=users_only),
    )


def _suppress(finding: Finding, suppressions: Sequence[Suppression]) -> Finding:
    if finding.rule.severity is not Severity.WARNING:
        return finding
    places = [finding.subject, finding.function, finding.source and finding.source.file]
    for rule, where, reason in suppressions:
        matches = any(
            fnmatchcase(place, where) or fnmatchcase(place, f"*/{where}")
            for place in places
            if place
        )
        if rule == finding.rule.id and matches and reason.strip():
            return replace(finding, suppressed_because=reason)
    return finding
