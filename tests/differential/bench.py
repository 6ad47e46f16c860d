"""Links a batch of cases into a real project, stock and protected, and compares the two runs."""

from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from differential.cases import DEVICE, Batch
from firmware import Project

# In ticks. Some programs never end, and announced stores make a protected one much slower.
STOCK_PATIENCE = 10
PROTECTED_PATIENCE = 2000

LINKER_TOOL = re.compile(r'<tool id="[^"]*" superClass="([^"]*\.tool\.c\.linker)">')
LINK_CASES = (
    r'\g<0><option id="cases" superClass="\1.option.otherflags" valueType="stringList">'
    r'<listOptionValue value="../cases.a"/></option>'
)


@dataclass(frozen=True)
class Comparison:
    same: list[str]
    different: list[str]


class Bench:
    def __init__(self, folder: Path) -> None:
        support = [DEVICE / name for name in ("app.c", "runner.h", "sequence.c")]
        self.project = Project.create(folder / "bench", *support)
        self.project.configure(configTOTAL_HEAP_SIZE=20480)
        settings = self.project.path / ".cproject"
        settings.write_text(LINKER_TOOL.sub(LINK_CASES, settings.read_text()))

    def compare(self, batch: Batch) -> Comparison:
        """Fails if a build does, so the scanner has accepted whatever this returns a result for."""
        archive = self.project.path / "cases.a"
        archive.unlink(missing_ok=True)
        subprocess.run(["arm-none-eabi-ar", "rcs", archive, *batch.objects], check=True)
        expected = self._finished_unprotected(batch.functions)
        digests, errors = self._run([*expected], protected=True)
        same = [name for name, digest in zip(expected, digests) if digest == expected[name]]
        different = [name for name, digest in zip(expected, digests) if digest != expected[name]]
        if len(digests) < len(expected):
            different.append(f"{[*expected][len(digests)]} stopped: {errors}")
        return Comparison(same, different)

    def _finished_unprotected(self, functions: list[str]) -> dict[str, str]:
        """A case that crashes or doesn't end has no result to compare."""
        digests: list[str] = []
        while len(digests) < len(functions):
            digests += [*self._run(functions[len(digests) :], protected=False)[0], "abandoned"]
        return {name: digest for name, digest in zip(functions, digests) if digest != "abandoned"}

    def _run(self, functions: list[str], protected: bool) -> tuple[list[str], str]:
        """The digests up to the end or the first crash, and what the run says about that."""
        self.project.write(
            "Core/Src/cases.c",
            "".join(f"void {name}(void);\n" for name in functions)
            + f"void (*const cases[])(void) = {{{', '.join([*functions, '0'])}}};\n"
            + f"const unsigned patience = {PROTECTED_PATIENCE if protected else STOCK_PATIENCE};\n",
        )
        run = self.project.build(protected).run(timeout=800)
        return re.findall(r"^case (\w+)", run.output, re.MULTILINE), run.errors
