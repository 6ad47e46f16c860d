"""Worst-case stack depth, from the frames and calls that the walks recorded."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from .claims import STOP
from .flow.program import Program
from .flow.trace import Trace
from .flow.values import Base, Symbolic, on_stack

RECURSION = "recursion"
INDIRECT_CALLS = "indirect calls"
DYNAMIC_FRAMES = "dynamic frames"


class Depth(NamedTuple):
    bytes: int = 0
    chain: tuple[int, ...] = ()  # the entries of the deepest chain's first functions
    left_out: frozenset[str] = frozenset()  # empty if `bytes` is a bound


class StackUse(NamedTuple):
    name: str
    entry: int
    depth: Depth
    size: int | None  # handlers share the main stack, so none has a size of its own


_CHAIN_SHOWN = 12


class CallGraph:
    def __init__(self, traces: Mapping[int, Trace], below_entry: Callable[[Symbolic], int]) -> None:
        """A call to anything but `traces` adds nothing."""
        self._traces = traces
        self._below_entry = below_entry
        self._depths: dict[int, Depth] = {}

    def depth(self, entry: int) -> Depth:
        # Call chains can be longer than Python's own stack allows.
        path = {entry: self._callees(entry)}
        while entry not in self._depths:
            function = next(reversed(path))
            callee = next(path[function], None)
            if callee is None:
                del path[function]
                self._depths[function] = self._measure(self._traces[function])
            elif callee not in path and callee not in self._depths:
                path[callee] = self._callees(callee)
        return self._depths[entry]

    def _callees(self, entry: int) -> Iterator[int]:
        targets = {call.target for call in self._traces[entry].calls if call.target is not None}
        return iter(sorted(target for target in targets if target in self._traces))

    def _measure(self, trace: Trace) -> Depth:
        positions = [sp for move in trace.stack_moves if (sp := on_stack(move.sp))]
        frame = max((self._below_entry(sp) for sp in positions if not sp.base), default=0)
        left_out = {DYNAMIC_FRAMES} if any(sp.base for sp in positions) else set()
        deepest: tuple[int, tuple[int, ...]] = (frame, ())
        for call in trace.calls:
            if call.target is None:
                left_out.add(INDIRECT_CALLS)
            elif callee := self._depths.get(call.target):
                left_out |= callee.left_out
                here = frame if call.sp.base else self._below_entry(call.sp)
                deepest = max(deepest, (here + callee.bytes, callee.chain))
            elif call.target in self._traces:
                left_out.add(RECURSION)
        chain = (trace.entry, *deepest[1][:_CHAIN_SHOWN])
        return Depth(deepest[0], chain, frozenset(left_out))


def stack_uses(program: Program) -> list[StackUse]:
    """Measures the reset path, each task and each handler.

    Gates and exception frames are left out: the core adds room for them to every stack.
    """
    image, claims = program.image, program.claims
    graph = CallGraph(program.untrusted, lambda sp: -sp.offset)
    tasks = [
        (task.name, image.values[task.entry] & ~1, task.stack_bytes)
        for task in claims.plan.tasks
        if task.entry in image.values
    ]
    main_size = claims.protection.main_stack.size
    main = [("main stack", entry, main_size) for entry in program.handlers[:1]]
    handlers = [(image.describe(entry), entry, None) for entry in sorted({*program.handlers[1:]})]
    roots: list[tuple[str, int, int | None]] = [*tasks, *main, *handlers]
    return [
        StackUse(name, entry, graph.depth(entry), size)
        for name, entry, size in roots
        if entry in program.untrusted
    ]


def trusted_graph(program: Program) -> CallGraph:
    """A trampoline checks its own room, and code that has left for a fixed stack needs none."""
    side = abs(program.claims.plan.shadow_offset)

    def below_entry(sp: Symbolic) -> int:
        """Moving between a stack and its shadow changes no depth."""
        return (side // 2 - sp.offset) % side - side // 2

    stop = program.image.values.get(STOP, 0) & ~1
    traces = {
        entry: Trace(
            entry,
            stack_moves={move for move in trace.stack_moves if _on_entry_stack(move.sp)},
            calls={call for call in trace.calls if _on_entry_stack(call.sp)},
        )
        for entry, trace in program.trusted.items()
        if entry != stop
        and (entry in program.claims.gates or entry not in program.claims.trampolines)
    }
    return CallGraph(traces, below_entry)


def _on_entry_stack(sp: object) -> bool:
    return isinstance(sp, Symbolic) and sp.base is Base.ENTRY
