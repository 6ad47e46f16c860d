"""Random gate calls, with hostile arguments and orders, never break the kernel's invariants.

KAGE_FUZZ="SEED CALLS FREERTOS" chooses another run.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable

import pytest
from kernel_cases import KINDS
from kernel_projects import HERE, use_heap

from firmware import ROOT, Project

SEED, CALLS, FREERTOS = os.environ.get("KAGE_FUZZ", "1 100000 11.2.0").split()

# These never return, or would end the run.
NOT_CALLED = {"kage_refuse_call", "kage_end_creation"}
NOT_IN_VERSION = {
    "11.2.0": {"xTaskNotifyStateClear", "ulTaskNotifyValueClear"},
    "10.1.1": {
        "xTaskGenericNotifyStateClear",
        "ulTaskGenericNotifyValueClear",
        "ulTaskNotifyValueClear",
    },
}


def prepare(project: Project) -> None:
    for header in (project.path / "Core" / "Src").glob("*.h"):
        header.rename(project.path / "Core" / "Inc" / header.name)
    project.configure(
        configINCLUDE_FREERTOS_TASK_C_ADDITIONS_H=1,
        configMINIMAL_STACK_SIZE=256,
        configUSE_NEWLIB_REENTRANT=0,
        configUSE_TICKLESS_IDLE=2,
        kage_refuse="escape_refusal",
        **{"portSUPPRESS_TICKS_AND_SLEEP(ticks)": ""},
    )
    project.enable(trustedFiles="Core/Src/escape.c")


@pytest.fixture(scope="module")
def report(new_project: Callable[..., Project]) -> str:
    project = new_project(HERE / "support", HERE / "fuzz", freertos=FREERTOS)
    use_heap(project, 1, FREERTOS)
    prepare(project)
    return project.build().run(f"{SEED} {CALLS}\n", timeout=850).check().output


def counts(report: str, outcome: str) -> dict[str, int]:
    return {name: int(n) for name, n in re.findall(rf"^(\w+) .*{outcome}=(\d+)", report, re.M)}


def test_invariants_hold(report: str) -> None:
    from_handlers, calls = map(int, re.findall(r"handlers=(\d+) calls=(\d+)", report)[0])
    assert calls >= int(CALLS)
    assert from_handlers > calls / 50


def test_every_gate_is_called(report: str) -> None:
    gates = ROOT / "kage-middleware" / "freertos" / "trusted"
    text = "".join(file.read_text() for file in gates.glob("*.inc"))
    defined = set(re.findall(r"^\w+_GATE\([^,]+, (\w+)", text, re.M))
    accepted = counts(report, "accepted")
    assert set(accepted) == defined - NOT_IN_VERSION[FREERTOS] - NOT_CALLED
    assert all(accepted.values())
    assert sum(counts(report, "refused").values()) > int(CALLS) / 10


def test_null_list_is_refused_before_it_is_read(report: str) -> None:
    """Where address 0 is RAM, it would pass for the owner of a twin that was never initialised."""
    assert KINDS[int(re.findall(r"^null=(\d+)", report)[0])] == "bad_pointer"
