"""A quick, seeded share of the long run in __main__.py, all in one image."""

import pytest

from differential.bench import Bench, Comparison
from differential.cases import Batch

PLACED = '#include "runner.h"\nint main(void) { digest((uintptr_t)main); return 0; }'


@pytest.fixture(scope="module")
def comparison(tmp_path_factory: pytest.TempPathFactory) -> Comparison:
    folder = tmp_path_factory.mktemp("differential")
    batch = Batch(folder)
    batch.add_csmith(range(20))
    batch.add_frames(range(10))
    batch.add_sequences(range(400))
    batch.add_csmith(range(1624, 1625))  # keeps an address in every register
    batch.add_csmith(range(1956, 1957))  # releases its frame with a store
    (folder / "placed.c").write_text(PLACED)
    batch.add_program(folder / "placed.c", seed=1)
    return Bench(folder).compare(batch)


@pytest.mark.parametrize(("kind", "least"), [("csmith", 15), ("frames", 10), ("sequence", 400)])
def test_cases_give_the_same_results(comparison: Comparison, kind: str, least: int) -> None:
    assert sum(kind in name for name in comparison.same) >= least


def test_only_the_program_that_reports_its_address_differs(comparison: Comparison) -> None:
    assert comparison.different == ["placed_1_gcc_Og"]
