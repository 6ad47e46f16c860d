"""One program uses the whole kernel API, and must behave the same stock and protected."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass

import pytest
from kernel_projects import HERE, KERNEL, use_heap

from firmware import Image, Project

MOST_TRUSTED_BYTES = 9 * 1024

# No Cortex-M port can end its scheduler.
NEED_AN_ENDED_SCHEDULER = {
    "vTaskEndScheduler",
    "vTaskResetState",
    "vTimerResetState",
}

COUNTS_SWITCHES = {
    "traceTASK_SWITCHED_IN()": "{ extern volatile uint32_t switches_in; switches_in++; }",
    "traceTASK_SWITCHED_OUT()": "{ extern volatile uint32_t switches_out; switches_out++; }",
}


@dataclass(frozen=True)
class Variant:
    freertos: str
    compiler: str
    level: str
    heap: int
    macros: dict[str, object]


VARIANTS = {
    "11.2.0": Variant("11.2.0", "gcc", "s", 4, {}),
    "10.1.1-tickless": Variant(
        "10.1.1",
        "clang",
        "2",
        5,
        {
            "configUSE_TICKLESS_IDLE": 1,
            "configUSE_PORT_OPTIMISED_TASK_SELECTION": 0,
            # The count wraps in the middle of the run.
            "configINITIAL_TICK_COUNT": "(0xffffffff - 400)",
        },
    ),
}


def build_both(project: Project, variant: Variant) -> tuple[Image, Image]:
    use_heap(project, variant.heap, variant.freertos)
    project.configure(HEAP=variant.heap, **COUNTS_SWITCHES, **variant.macros)
    stock = project.build(False, variant.compiler, variant.level)
    return stock, project.build(True, variant.compiler, variant.level)


@pytest.fixture(scope="module", params=VARIANTS)
def images(
    request: pytest.FixtureRequest, new_project: Callable[..., Project]
) -> tuple[Image, Image]:
    variant = VARIANTS[request.param]
    project = new_project(HERE / "support", HERE / "conformance", freertos=variant.freertos)
    return build_both(project, variant)


def test_results_are_the_same(images: tuple[Image, Image]) -> None:
    stock, protected = (image.run().check().output for image in images)
    assert stock.endswith("\n0 failures\n")
    assert protected == stock


@pytest.mark.parametrize("images", ["11.2.0"], indirect=True)
def test_trusted_code_is_small(images: tuple[Image, Image]) -> None:
    symbols = images[1].symbols
    assert symbols["__kage_text_end"] - symbols["__kage_text_start"] <= MOST_TRUSTED_BYTES


@pytest.mark.parametrize("images", ["11.2.0"], indirect=True)
def test_every_function_is_called(images: tuple[Image, Image]) -> None:
    """The link drops a function that nothing calls."""
    stock = images[0]
    objects = (stock.path.parent / KERNEL).glob("*.o")
    listing = subprocess.check_output(["arm-none-eabi-nm", *objects], text=True)
    functions = set(re.findall(r" T (\w+)", listing))
    assert functions - set(stock.symbols) == NEED_AN_ENDED_SCHEDULER


@pytest.mark.parametrize("images", ["11.2.0"], indirect=True)
def test_scheduler_assumes_no_strict_aliasing(images: tuple[Image, Image]) -> None:
    """list.c breaks that rule, which matters once tasks.c is in the same unit."""
    assert (
        b"-fno-strict-aliasing"
        in next(images[1].path.parent.rglob("kage_scheduler.o")).read_bytes()
    )
