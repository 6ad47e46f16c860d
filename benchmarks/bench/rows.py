"""The rows of the table: what each one measures, and the figure that it must reach."""

from __future__ import annotations

from collections.abc import Callable
from statistics import geometric_mean
from typing import NamedTuple

from .measure import Measurement, Variant, measure

WORKLOADS = ("memcpy", "printf", "sorting", "parsing", "aes", "control")


class Row(NamedTuple):
    key: str
    title: str
    suite: str
    level: str
    cases: tuple[str, ...] = ()
    paper: float | None = None
    must: float | None = None
    goal: float | None = None
    unit: str = "cycles"
    relative: bool = False  # what a build adds is given in per cent
    read: Callable[[Measurement], int] | None = None  # for a row with no cases

    def variant(self, compiler: str, build: str) -> Variant:
        return Variant(self.suite, self.level, compiler, build)

    def measurement(self, compiler: str, build: str) -> Measurement:
        return measure(self.variant(compiler, build))

    def values(self, compiler: str, build: str) -> list[float]:
        """Central cycles, pessimistic cycles and instructions; or a single figure."""
        measurement = self.measurement(compiler, build)
        if self.read:
            return [self.read(measurement)]
        costs = [measurement.cases[name].cost for name in self.cases]
        return [round(geometric_mean(column)) for column in zip(*costs)]


def _coremark(case: str) -> Row:
    title = f"CoreMark -O3, {case.replace('-', ' ')}"
    return Row(f"coremark-{case[0]}", title, "coremark", "3", (case,), 5.2, 2.3, 1, relative=True)


def _workloads(level: str) -> list[Row]:
    mean = Row(f"workloads-O{level}", f"Workloads -O{level}, geometric mean", "workloads", level)
    mean = mean._replace(relative=True)
    return [
        mean._replace(cases=WORKLOADS, must=5, goal=2),
        *(mean._replace(key=f"{it}-O{level}", title=f"- {it}", cases=(it,)) for it in WORKLOADS),
    ]


def _kernel(case: str, title: str, *targets: float | None) -> Row:
    paper, must, goal = (*targets, None, None, None)[:3]
    return Row(case, title, "kernel", "2", (case,), paper, must, goal)


def _flash(measurement: Measurement) -> int:
    sections = measurement.section_bytes(in_flash=True)
    # FreeRTOS-MPU's heap lies in this section, so it is all but zeros.
    return sum(size for name, size in sections.items() if name != ".privileged_data")


def _padding(measurement: Measurement) -> int:
    sections = measurement.section_bytes(in_flash=True)
    return sections.get(".kage.gap", 0) + sections.get(".kage.fill", 0)


def _ram(measurement: Measurement) -> int:
    return sum(measurement.section_bytes(in_flash=False).values())


def _shadow(measurement: Measurement) -> int:
    return measurement.section_bytes(in_flash=False).get(".kage.shadow", 0)


def _other_ram(measurement: Measurement) -> int:
    """Stock stacks come from the kernel's heap, so only the part that was ever used counts."""
    return _ram(measurement) - _shadow(measurement) - measurement.unused_heap


def _bytes(key: str, title: str, read: Callable[[Measurement], int]) -> Row:
    return Row(key, title, "coremark", "3", unit="bytes", read=read)


ROWS = [
    *map(_coremark, ("1-task", "2-tasks", "3-tasks")),
    *_workloads("2"),
    *_workloads("s"),
    _kernel("switch", "Context switch", 132, 66, 45),
    _kernel("switch-fp", "Context switch between FP tasks", None, 145),
    _kernel("exception", "Exception round trip", 273, 125, 80),
    _kernel("exception-fp", "Exception round trip over an FP task"),
    _kernel("response", "Interrupt response", 97, 70, 45),
    _kernel("tick", "Tick"),
    _kernel("gate", "Gate with a handle check (xTaskNotifyGive)", 62, 48, 30),
    _kernel("getter", "Getter with a handle check (uxTaskPriorityGet)"),
    _kernel("queue", "Blocking queue send and receive", 1624, 500, 300),
    _kernel("queue-polling", "Queue send and receive, with no wait"),
    _kernel("stream", "Stream buffer send and receive", 1157, 500, 300),
    _kernel("nvic-enable", "HAL_NVIC_EnableIRQ"),
    _kernel("dma-start", "HAL_DMA_Start_IT"),
    _kernel("dma-interrupt", "The two writes of a DMA interrupt"),
    _kernel("create-queue", "Queue creation", 286),
    _kernel("create-stream", "Stream buffer creation", 283),
    _kernel("create-task", "Task creation"),
    Row("masked", "Longest with all interrupts masked", "kernel", "2", read=lambda m: m.all_masked),
    Row("ceiling", "Longest with any masked", "kernel", "2", read=lambda m: m.any_masked),
    _bytes("flash", "Flash", _flash)._replace(paper=49.8, must=24, goal=12, relative=True),
    _bytes("padding", "- of which padding, to fill the code's MPU region", _padding),
    _bytes("shadow", "RAM, shadow of the stacks", _shadow),
    _bytes("ram", "RAM, all else", _other_ram)._replace(must=2048),
    _bytes("ram-default", "RAM in all, default settings", _ram)._replace(
        suite="workloads", level="2"
    ),
]
