from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import pytest

from firmware import Project


@pytest.fixture(scope="session")
def new_project(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., Project]:
    """`Project.create` in a fresh temporary folder."""

    def create(*sources: Path, freertos: str = "11.2.0") -> Project:
        return Project.create(
            tmp_path_factory.mktemp("project") / "app", *sources, freertos=freertos
        )

    return create
