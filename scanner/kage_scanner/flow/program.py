"""Finds every function that can run, and walks each one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..claims import Claims
from ..image import Image
from .code import Code
from .instruction import Kind
from .trace import Call, Trace
from .trusted import TrustedWalk
from .untrusted import UntrustedWalk


@dataclass(frozen=True)
class Program:
    image: Image
    claims: Claims
    code: Code
    labels: list[int]  # every even address of executable memory that holds the label
    handlers: list[int]
    trusted: dict[int, Trace]
    trusted_constants: frozenset[int]  # those that trusted code computes or loads
    untrusted: dict[int, Trace]

    def untrusted_calls(self) -> Iterator[Call]:
        return (call for trace in self.untrusted.values() for call in trace.calls)

    def dispatched_by(self, dispatcher: str) -> Iterator[tuple[int, int]]:
        """The number and the handler of each exception whose vector leads to `dispatcher`."""
        image, claims = self.image, self.claims
        pairs = zip(image.words(claims.vectors), image.words(claims.handlers))
        for number, (vector, handler) in enumerate(pairs):
            if vector == image.values.get(dispatcher):
                yield number, handler & ~1

    def untrusted_instructions(self, kind: Kind) -> Iterator[int]:
        for address, instruction in self.code.instructions.items():
            if instruction.kind is kind and not self.code.is_trusted(address):
                yield address


def analyse(image: Image, claims: Claims) -> Program:
    code = Code(image, claims)
    labels = _labels(code)
    # A reserved entry is 0, which lies in the code if flash starts there.
    handlers = [word & ~1 for word in image.words(claims.handlers)[1:] if word and code.holds(word)]
    trusted = _walk_trusted(code)
    constants = frozenset(code.constants)
    hooks = [value - 1 for value in sorted(constants) if value - 1 in image.functions]
    # Entries come from the bytes. Symbols only add functions that nothing is known to reach.
    untrusted: dict[int, Trace] = {}
    called = [call.target for trace in trusted.values() for call in trace.calls if call.target]
    _walk_untrusted(code, [label + 4 for label in labels] + handlers + called + hooks, untrusted)
    for entry in sorted(image.functions):
        if entry not in code.instructions:
            _walk_untrusted(code, [entry], untrusted)
    return Program(image, claims, code, labels, handlers, trusted, constants, untrusted)


def _labels(code: Code) -> list[int]:
    pattern = code.claims.label.to_bytes(4, "little")
    found = []
    for part in code.ranges:
        data = code.image.read(part.start, part.size + 3)
        offset = data.find(pattern)
        while offset >= 0:
            found.append(part.start + offset)
            offset = data.find(pattern, offset + 1)
    return [address for address in found if address % 2 == 0]


def _walk_trusted(code: Code) -> dict[int, Trace]:
    image = code.image
    data = frozenset(symbol.value for symbol in image.symbols if symbol.name.startswith("$d"))
    vectors = [word & ~1 for word in image.words(code.claims.vectors)[1:]]
    entries = {*image.functions, *vectors, *code.claims.gates}
    return {
        entry: TrustedWalk(code, entry, data).run()
        for entry in sorted(entries)
        if code.is_trusted(entry)
    }


def _walk_untrusted(code: Code, pending: list[int], traces: dict[int, Trace]) -> None:
    while pending:
        entry = pending.pop()
        if entry not in traces and not code.is_trusted(entry):
            trace = traces[entry] = UntrustedWalk(code, entry).run()
            pending += [call.target for call in trace.calls if call.target is not None]
