"""Findings and the report's page agree with the image, and a user's text stays text in them."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

from firmware import Project, kage

APP = """#include <stdlib.h>
void (*volatile hook)(int) = exit;
void app_start(void) { hook(0); }
"""


@pytest.fixture(scope="module")
def project(new_project: Callable[..., Project]) -> Project:
    project = new_project()
    project.write("Core/Src/app.c", APP)
    project.write("Core/Src/mine.c", "int mine;\n")
    return project


def test_a_finding_without_a_line_is_headed_by_the_image(project: Project) -> None:
    project.enable(trustedFiles="Core/Src/mine.c")
    heading = project.try_build().check().errors.partition(": warning: ")[0]
    image = project.path / "Kage-Debug/app.elf"
    assert image.parent / heading == image
    assert f'"{image.as_uri()}"' in image.with_name("kage.sarif").read_text()


def test_the_page(project: Project) -> None:
    reason = "<script>alert(1)</script> & more"
    project.enable(trustedFiles="Core/Src/mine.c", **{"suppress.user-trusted.*": reason})
    stock, protected = (project.build(protected) for protected in (False, True))
    written = kage("report", project.path).check().output
    page = Path(written.removeprefix("Wrote ").strip()).read_text()

    assert "has verified this image" in page
    assert "<script" not in page
    assert "&lt;script&gt;alert(1)&lt;/script&gt; &amp; more" in page
    assert "Kage/middleware/core/kage_dispatch.S" in page
    assert f"{protected.symbols['__kage_arena_start']:08X}" in page
    for name, image in (("Debug", stock), ("Kage-Debug", protected)):
        (row,) = re.findall(f"<tr><td>{name}</td>.*", page)
        _, flash, ram = (int(n.replace(",", "")) for n in re.findall(r">([\d,]+)<", row))
        sizes = subprocess.check_output(["arm-none-eabi-size", image.path], text=True)
        text, data, _ = map(int, sizes.splitlines()[1].split()[:3])
        assert flash == text + data
        sections = subprocess.check_output(["arm-none-eabi-size", "-A", image.path], text=True)
        places = re.findall(r"^\.\S+ +(\d+) +(\d+)$", sections, re.MULTILINE)
        assert ram == sum(int(size) for size, address in places if int(address) >= 0x10000000)

    refused = kage("report", project.path, "--config", "Debug")
    assert (refused.status, "is not protected" in refused.errors) == (1, True)
