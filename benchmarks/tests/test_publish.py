"""A run's JSON becomes the tables, the chart and the headline of the docs."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest

from bench import projects, publish, table
from bench.emulator import BenchmarkError
from bench.rows import ROWS, Row
from firmware import COMPILERS, ROOT


@pytest.fixture
def results(monkeypatch: pytest.MonkeyPatch) -> dict[str, Any]:
    """Each build costs 1,000, but for Kage, which adds 20 with clang and 70 with GCC."""

    def values(_: Row, compiler: str, build: str) -> list[int]:
        return [{"clang": 1020, "gcc": 1070}[compiler] if build == "kage" else 1000]

    monkeypatch.setattr(Row, "values", values)
    monkeypatch.setattr(table, "hardener_share", lambda *_: 0.5)
    rows = [table.result(row, compiler, projects.BUILDS) for row in ROWS for compiler in COMPILERS]
    return {"rows": rows, "gadgets": [], "times": [], "tools": {"versions": "tools"}}


@pytest.fixture
def root(tmp_path: Path) -> Path:
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    (tmp_path / "README.md").write_text("<!-- bench:headline -->\nold\n<!-- /bench -->\nkept\n")
    return tmp_path


def test_the_docs_get_the_figures(results: dict[str, Any], root: Path) -> None:
    publish.publish(results, root)
    page = (root / "docs/performance.md").read_text()
    lines = [[cell.strip() for cell in line.split("|")[1:-1]] for line in page.splitlines()]
    by_title = {cells[0]: cells[1:] for cells in lines if cells}
    assert by_title.keys() >= {row.title for row in ROWS}
    switch = ["1,000", "+0", "+0", "+20 / +70", "132", "66", "45", "missed"]
    assert by_title["Context switch"] == switch
    assert by_title["Exception round trip"][-1] == ""

    readme = (root / "README.md").read_text()
    assert "2.0% to 7.0% to CoreMark" in readme
    assert "old" not in readme and readme.endswith("-->\nkept\n")
    assert {"70", "132"} <= {*ElementTree.parse(root / "docs/performance.svg").getroot().itertext()}
    assert (root / "docs/scanner.md").read_bytes() == (ROOT / "docs/scanner.md").read_bytes()


def test_a_partial_run_is_refused(results: dict[str, Any], root: Path) -> None:
    results["rows"].pop()
    with pytest.raises(BenchmarkError, match="left out"):
        publish.publish(results, root)
