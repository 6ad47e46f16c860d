"""Reachable gadgets in the user's own sources. Those in libraries are only counted."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Rule, Severity
from ..gadgets import GadgetReport
from ..sources import Sources

STITCHABLE = Rule(
    "stitchable-gadget",
    Severity.WARNING,
    "A reachable gadget in the user's code can hand control to another one.",
    "Make the call direct, or audit its pointer and suppress this in Kage/kage.properties.",
)
REACHABLE = Rule(
    "reachable-gadget",
    Severity.NOTE,
    "A gadget in the user's code starts a function or follows a call.",
    "It can only return to its caller or go on to a fixed address.",
)


def check(report: GadgetReport, sources: Sources) -> Iterator[Finding]:
    stitchable = {gadget.address for gadget in report.stitchable}
    for gadget in report.reachable:
        address, _, text, _ = gadget
        if gadget.branches() and sources.line_at(address, users_only=True):
            if address in stitchable:
                yield STITCHABLE.at(address, f"the gadget `{text}` can lead to another")
            else:
                yield REACHABLE.at(address, f"the gadget `{text}` is reachable")
