"""GDB gives the same answers on a protected image as on a stock one."""

from __future__ import annotations

import re
from itertools import takewhile

import pytest

from debugging.gdb import answers, functions, run_to
from firmware import COMPILERS

SESSION = [
    *["tbreak work", "continue", "next", "next", "step", "backtrace"],
    *run_to("at the bottom"),
    *["backtrace", "step", "next", "next", "print *into", "finish", "finish", "next"],
    *["info locals", "up", "info args", "down"],
    *["step", "backtrace"] * 14,
    *run_to("in choose"),
    *["step", "backtrace"] * 9,
    *run_to("in sized"),
    *["step", "backtrace"] * 5,
    *run_to("in spacious"),
    *["step", "backtrace"] * 3,
    *run_to("in write_registers"),
    *["step", "next", "step", "next", "finish"],
    *run_to("in the outer handler"),
    *["backtrace", "next"],
    *run_to("in the inner handler"),
    *["backtrace", "frame function TIM2_IRQHandler", "info locals"],
    *["frame function work", "info locals"],
    *run_to("before the kernel"),
    *["backtrace", "next", "finish", "set variable input = 9"],
    *run_to("in the fault handler"),
    *["backtrace", "frame function work", "info locals"],
]


def comparable(answer: str) -> str:
    """Leaves out Kage's frames, whatever lies below a task's entry, and so the frames' numbers."""
    answer = re.sub(r"(?ms)(^#\d+ +worker .*?$)\n(#|Backtrace stopped).*", r"\1", answer)
    answer = re.sub(r"(?m)^#.* at \.\./Kage/.*\n", "", answer)
    return re.sub(r"(?m)^#\d+ +", "# ", answer)


@pytest.mark.parametrize("level", ["0", "2"])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_session_is_as_on_a_stock_image(build, compiler, level):
    stock = answers(build(compiler, level, protected=False), SESSION)
    protected = answers(build(compiler, level), SESSION)
    assert [*zip(SESSION, map(comparable, protected))] == [*zip(SESSION, map(comparable, stock))]
    assert "Value returned is" in "".join(stock)
    assert {"HardFault_Handler", "misbehave", "worker"} <= set(functions(protected[-3]))
    assert "seen = {count = 4, history = {5, 2, 4, 55}" in protected[-1]


@pytest.mark.parametrize("compiler", COMPILERS)
def test_stepping_into_the_kernel_keeps_the_backtrace(build, compiler):
    """Stops at every instruction on the way into a gate and out again."""
    image = build(compiler, "2")
    found = answers(image, [*run_to("before the gate"), *["stepi", "backtrace"] * 120])
    traces = [functions(backtrace) for backtrace in found[4::2]]
    within = [*takewhile(lambda trace: "prioritise" in trace, traces)]
    assert any("kage_enter_task" in trace for trace in within)
    assert all({"work", "worker"} <= set(trace) for trace in within)
    assert traces[len(within)][0] == "work"
