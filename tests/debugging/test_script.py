"""The commands of kage.gdb."""

import re
import subprocess

import pytest

from debugging.gdb import APP, SCRIPT, answers, functions, line, run_to
from firmware import COMPILERS, ROOT, Image

OPENOCD = f"source {APP.with_name('openocd.gdb')}"


def misbehave(number):
    return [SCRIPT, *run_to("before the kernel"), f"set variable input = {number}", "continue"]


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize(
    ("number", "kind", "words"),
    [
        (6, "denied_register", "the forbidden store"),
        (7, "bad_call", "the forbidden call"),
        (8, "bad_handle", "the forbidden handle"),
    ],
)
def test_a_violation_stops_at_the_offending_line(build, compiler, number, kind, words):
    commands = [*misbehave(number), "frame", "backtrace", *run_to("in the hook"), "backtrace"]
    found = answers(build(compiler, "2"), commands)
    stop, frame, backtrace = found[5:8]
    assert f'kage: violation: {kind} in task "worker"' in stop
    assert f"app.c:{line(words)}\n" in frame
    assert {"misbehave", "work", "worker"} <= set(functions(backtrace))
    assert {"kage_on_violation", "misbehave", "worker"} <= set(functions(found[-1]))


def test_without_debug_information_a_violation_is_still_named(build):
    image = build("gcc", "2")
    bare = Image(image.path.with_name("bare.elf"))
    subprocess.run(["arm-none-eabi-objcopy", "--strip-debug", image.path, bare.path], check=True)
    commands = [SCRIPT, "tbreak work", "continue", "set variable *(int *) &input = 7", "continue"]
    found = answers(bare, commands)
    assert "Error" not in "".join(found)
    assert 'kage: violation: bad_call in task "worker"' in found[-1]


@pytest.mark.parametrize("compiler", COMPILERS)
def test_tasks_and_shadow_stacks(build, compiler):
    commands = [SCRIPT, *run_to("at the bottom"), "kage-violation", "kage-tasks", "kage-shadow"]
    commands += ["info registers", "kage-backtrace 1", "info registers", "kage-backtrace 99"]
    *_, violation, tasks, shadow, before, sleeper, after, missing = answers(
        build(compiler, "2"), commands
    )
    assert violation == "No violation is recorded."
    assert re.search(r"^0 +worker +running +1 +\d+ +2048 ", tasks, re.MULTILINE)
    assert re.search(r"^1 +sleeper +waiting +2 +\d+ +1024 ", tasks, re.MULTILINE)
    assert re.search(r"^2 +IDLE +ready +0 ", tasks, re.MULTILINE)
    assert re.search(r"(?s)<descend\+.*<work\+.*<worker\+", shadow)
    assert {"doze", "sleeper"} <= set(functions(sleeper))
    assert before == after
    assert missing.startswith("No task has that number.")


@pytest.mark.parametrize("protected", [False, True])
@pytest.mark.parametrize(
    ("tasks", "name", "entry"),
    [("pxDelayedTaskList", "sleeper", "sleeper"), ("&pxReadyTasksLists", "IDLE", "prvIdleTask")],
)
def test_tasks_lie_where_openocd_looks(build, protected, tasks, name, entry):
    """One task waits with FP state, and the other has not run yet."""
    required = "pxCurrentTCB xDelayedTaskList1 xDelayedTaskList2 pxOverflowDelayedTaskList"
    required += " xPendingReadyList uxCurrentNumberOfTasks xSchedulerRunning uxTopUsedPriority"
    image = build("gcc", "2", protected)
    assert set(required.split()) <= set(image.symbols)
    commands = [*[SCRIPT] * protected, OPENOCD, *run_to("at the bottom"), f"openocd-task {tasks}"]
    found = answers(image, commands)[-1]
    assert found.startswith(f"{name}\n")
    assert re.search(rf"^#\d+ +{entry} ", found, re.MULTILINE)


def test_the_script_names_each_kind_as_the_core_numbers_it():
    header = (ROOT / "kage-middleware/core/kage_violation.h").read_text()
    script = (ROOT / "workflow/payload/kage.gdb").read_text()
    kinds = re.findall(r"^#define KAGE_(\w+) (\d+)$", header, re.MULTILINE)
    named = re.findall(r"kage_name_kind (\d+) (\w+)", script)
    assert named == [(number, name.lower()) for name, number in kinds]
