from __future__ import annotations

import functools
from collections.abc import Callable

import pytest

from core.policies import chips
from core.policies.bench import Bench


@pytest.fixture(scope="session")
def new_bench(tmp_path_factory: pytest.TempPathFactory) -> Callable[[chips.Chip], Bench]:
    """A chip just after reset."""
    folder = tmp_path_factory.mktemp("chips")
    chips.plan(folder)
    link = functools.cache(functools.partial(chips.link, folder))
    return lambda chip: Bench(chip, link(chip))


@pytest.fixture
def bench(new_bench: Callable[[chips.Chip], Bench], chip: chips.Chip) -> Bench:
    return new_bench(chip)
