"""The user's side of the split: trusted files, their gates and handlers, and what task.h gains."""

from __future__ import annotations

import re
import shutil
from collections.abc import Callable

import pytest
from kernel_cases import Outcome, run_case
from kernel_projects import HERE, KERNEL, use_heap

from firmware import ROOT, Image, Project, kage

TRUSTED = "Core/Src/vault.c"

# What each case prints, on both builds.
HONEST = {
    "use_vault": "added 21\ntotal 42\nvvv 84\n",
    "trusted_handler": "interrupts 1\nnotified 1\n",
}

# What each attack prints on the stock build, and the violation that stops it under Kage.
HOSTILE = {
    "write_vault": ("total 7\n", "protected_access"),
    "read_into_vault": ("interrupts 2\n", "bad_pointer"),
    "fill_vault": ("total 118\n", "bad_pointer"),
    "forged_visitor": ("visited 1\n", "bad_call"),
    "reenter_vault": ("total 2\n", "wrong_context"),
    "add_in_handler": ("total 2\n", "wrong_context"),
}

# What a case that needs Kage prints, its violation, and what the record must lead to.
PROTECTED_ONLY = {
    "fill_past_ram": ("", "bad_pointer", "vault_fill"),
    "finish_before_start": ("tasks 3\n", "wrong_context", "create_task"),
    "finish_after_start": ("queue 1\n", "wrong_context", "create_task"),
    "restricted_task": ("read 1\nread 2\n", "protected_access", "read_then_write"),
    "change_regions": ("wrote 1\n", "protected_access", "change_regions"),
    "region_goes_with_task": ("read 0\nwrote 40\n", "", ""),
    "region_over_kernel": ("", "bad_pointer", "vTaskAllocateMPURegions"),
    "region_over_stack": ("", "bad_pointer", "vTaskAllocateMPURegions"),
    "misaligned_region": ("", "bad_argument", "vTaskAllocateMPURegions"),
    "too_many_regions": ("", "no_region", "vTaskAllocateMPURegions"),
}


def trace_everything_allowed(project: Project) -> None:
    """If one of these macros reached trusted code, its call would fail the link."""
    trusted = ROOT / "kage-middleware" / "freertos" / "trusted"
    refused = set(re.findall(r"trace\w+", (trusted / "kage_pasted_macros.h").read_text()))
    for name in re.findall(r"KAGE_STOCK\((\w+)", (trusted / "kage_stock_names.h").read_text()):
        refused |= {f"traceENTER_{name}", f"traceRETURN_{name}"}
    known = re.findall(
        r"#ifndef (trace\w+)", (project.path / KERNEL / "include/FreeRTOS.h").read_text()
    )
    call = "{ extern void trace(void); trace(); }"
    project.configure(**{f"{name}(...)": call for name in known if name not in refused})


@pytest.fixture(scope="module")
def project(new_project: Callable[..., Project]) -> Project:
    project = new_project(HERE / "support", HERE / "split")
    use_heap(project, 3)
    trace_everything_allowed(project)
    project.enable(trustedFiles=TRUSTED, trustedHandlers="TIM6_DAC_IRQHandler", taskRegions=1)
    return project


@pytest.fixture(scope="module")
def stock(project: Project) -> Image:
    return project.build(protected=False)


@pytest.fixture(scope="module")
def protected(project: Project) -> Image:
    return project.build()


@pytest.mark.parametrize("case", HONEST)
def test_honest_callers_see_no_difference(stock: Image, protected: Image, case: str) -> None:
    assert run_case(stock, case) == run_case(protected, case) == Outcome(HONEST[case])


@pytest.mark.parametrize("case", HOSTILE)
def test_attack_on_own_api(stock: Image, protected: Image, case: str) -> None:
    effect, kind = HOSTILE[case]
    assert run_case(stock, case).output == effect
    stopped = run_case(protected, case)
    assert (stopped.output, stopped.kind) == ("", kind)


@pytest.mark.parametrize("case", PROTECTED_ONLY)
def test_what_kage_adds(protected: Image, case: str) -> None:
    output, kind, place = PROTECTED_ONLY[case]
    outcome = run_case(protected, case)
    assert (outcome.output, outcome.kind) == (output, kind)
    assert place in outcome.places


def test_report_lists_what_is_trusted(project: Project, protected: Image) -> None:
    kage("report", project.path, "--config", "Kage-Debug").check()
    page = next(protected.path.parent.glob("*.html")).read_text()
    assert re.search(rf"{TRUSTED}(<[^>]*>|\s)+[1-9]\d+", page)


@pytest.mark.usefixtures("stock", "protected")
def test_unprovable_trusted_code_is_refused(project: Project) -> None:
    for name in ("unprovable.c", "caller.c"):
        shutil.copy(HERE / "mistakes" / name, project.path / "Core" / "Src")
    project.enable(
        trustedFiles=f"{TRUSTED},Core/Src/unprovable.c",
        trustedHandlers="TIM6_DAC_IRQHandler,TIM3_IRQHandler,TIM5_IRQHandler",
    )
    result = project.try_build()
    assert result.status == 1
    assert not (project.path / "Kage-Debug" / "app.elf").exists()
    assert "TIM3_IRQHandler" in result.errors and "TIM5_IRQHandler" in result.errors
    assert set(re.findall(r"error: .*\[([\w-]+)\]$", result.errors, re.M)) == {
        "gate-arguments",
        "nested-gate",
        "trampoline",
        "trusted-handler",
        "trusted-stack",
    }
