"""The manual's links lead somewhere, and the README leads to every page."""

from __future__ import annotations

import re
from pathlib import Path

import pytest

from firmware import ROOT

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page: Path) -> list[tuple[Path, str]]:
    targets = re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub("`.*?`", "", prose(page)))
    return [((page.parent / file).resolve() if file else page, part) for file, part in targets]


def anchors(page: Path) -> list[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_links_resolve(page: Path) -> None:
    broken = [
        f"{file.name}#{part}"
        for file, part in links(page)
        if not file.exists() or (part and part not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page() -> None:
    assert set(PAGES) - {file for file, _ in links(README)} == set()
