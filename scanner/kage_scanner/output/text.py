"""Findings in GCC's form, which editors and IDEs parse, followed by the gadget and stack tables."""

from __future__ import annotations

from collections.abc import Iterator

from ..findings import Finding, Severity
from ..gadgets import COLUMNS
from ..scan import Scan


def render(scan: Scan, *, quiet: bool) -> str:
    lines = [
        finding_line(finding, str(scan.image.path))
        for finding in scan.findings
        if not (quiet and (finding.rule.severity is Severity.NOTE or finding.suppressed_because))
    ]
    if not quiet:
        lines += [*_gadget_table(scan), *_stack_table(scan), "", _summary(scan)]
    return "".join(f"{line}\n" for line in lines)


def finding_line(finding: Finding, image: str) -> str:
    source = finding.source
    place = f"{source.file}:{source.line}:{max(source.column, 1)}" if source else image
    severity = Severity.NOTE if finding.suppressed_because else finding.rule.severity
    return f"{place}: {severity.value}: {sentence(finding)} [{finding.rule.id}]"


def sentence(finding: Finding) -> str:
    """The place in the image, the cause and the remedy."""
    function = f"in {finding.function} " if finding.function else ""
    where = "" if finding.address is None else f"{function}at 0x{finding.address:08x}: "
    because = finding.suppressed_because
    advice = f"Suppressed: {because}" if because else finding.rule.remedy
    return f"{where}{finding.message}. {advice}"


def _gadget_table(scan: Scan) -> Iterator[str]:
    headings = COLUMNS.values()
    counts = scan.gadgets.counts().values()
    yield ""
    yield "  ".join(("Gadgets", *headings))
    yield "  ".join((" " * 7, *(f"{n:>{len(heading)}}" for n, heading in zip(counts, headings))))


def _stack_table(scan: Scan) -> Iterator[str]:
    if not scan.stacks:
        return
    width = max(len(name) for name in ("Stack", *(use.name for use in scan.stacks)))
    yield ""
    yield f"{'Stack':{width}}   Depth    Size"
    for name, _, depth, size in scan.stacks:
        left_out = ", ".join(sorted(depth.left_out))
        kind = f"estimate, without {left_out}" if left_out else "bound"
        yield f"{name:{width}}  {depth.bytes:6}  {size or '':6}  {kind}"


def _summary(scan: Scan) -> str:
    counts = ((scan.count(severity), severity.value) for severity in Severity)
    totals = ", ".join(f"{count} {name}{'' if count == 1 else 's'}" for count, name in counts)
    return f"{'Rejected' if scan.count(Severity.ERROR) else 'Verified'}: {totals}."
