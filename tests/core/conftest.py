from __future__ import annotations

import functools
from collections.abc import Callable

import pytest

from core.boards import HERE, Board
from core.emulator import Firmware
from firmware import Project


@pytest.fixture(scope="session")
def build(new_project: Callable[..., Project]) -> Callable[..., Firmware]:
    """Builds the test firmware for a board, once."""

    @functools.cache
    def project(board: Board) -> Project:
        created = new_project(HERE / "firmware")
        board.set_up(created)
        return created

    @functools.cache
    def built(board: Board, protected: bool = True) -> Firmware:
        image = project(board).build(protected, board.compiler)
        return Firmware(board, image, board.link_bootloader(image.path.parent))

    return built
