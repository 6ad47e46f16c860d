"""Sorts Thumb instructions into the classes that the Cortex-M4's timing tables have."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import capstone
from capstone import arm

_CAPSTONE = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
_CAPSTONE.detail = True


class Class(Enum):
    ALU = auto()
    DIVIDE = auto()
    LOAD = auto()
    STORE = auto()
    UNPRIVILEGED_STORE = auto()
    EXCLUSIVE = auto()
    MULTIPLE = auto()
    TABLE = auto()
    IF_THEN = auto()
    SYSTEM = auto()
    BARRIER = auto()
    REFETCH = auto()
    FP_ARITHMETIC = auto()
    FP_ACCUMULATE = auto()
    FP_DIVIDE = auto()
    FP_MOVE = auto()


_CLASSES = {
    "[su]div": Class.DIVIDE,
    "(ld|st)rex[bh]?": Class.EXCLUSIVE,
    "str[bh]?t": Class.UNPRIVILEGED_STORE,
    "ldrs?[bh]?t?": Class.LOAD,
    "str[bh]?": Class.STORE,
    "(ld|st)rd|v(ld|st)r|v?(push|pop|(ld|st)m(ia|db)?)": Class.MULTIPLE,
    "tb[bh]": Class.TABLE,
    "it[te]*": Class.IF_THEN,
    "mrs|msr|cpsi[de]": Class.SYSTEM,
    "d[ms]b": Class.BARRIER,
    "isb": Class.REFETCH,
    "v(add|sub|n?mul|cvt.?)": Class.FP_ARITHMETIC,
    "v(n?ml[as]|fn?m[as])": Class.FP_ACCUMULATE,
    "v(div|sqrt)": Class.FP_DIVIDE,
    "vmov": Class.FP_MOVE,
}
_BRANCH = re.compile("b(l?x?|eq|ne|h[si]|l[oste]|mi|pl|v[sc]|g[et])|cbn?z|tb[bh]")


class Instruction(NamedTuple):
    kind: Class
    size: int
    text: str
    branches: bool
    results: frozenset[str]  # not a base register that is written back
    operands: frozenset[str]
    address_registers: frozenset[str]
    words: int  # that a MULTIPLE transfers


@cache
def decode(code: bytes) -> Instruction:
    """Decodes the first instruction of `code`, as if outside an IT block."""
    found = next(_CAPSTONE.disasm(code, 0, 1))
    name = found.mnemonic.partition(".")[0]
    kind = next((kind for key, kind in _CLASSES.items() if re.fullmatch(key, name)), Class.ALU)
    registers = [found.reg_name(op.reg) for op in found.operands if op.type == arm.ARM_OP_REG]
    memory = [op.mem for op in found.operands if op.type == arm.ARM_OP_MEM]
    address = [found.reg_name(number) for it in memory for number in (it.base, it.index) if number]
    if re.match("v?(ld|st)m", name):
        address = [registers.pop(0)]
    elif name.endswith(("push", "pop")):
        address = ["sp"]
    if kind is Class.MULTIPLE:
        results = registers if re.match("v?(ld|pop)", name) else []
    else:
        reads_only = re.match("str|cm[pn]|vcmp|tst|teq|msr", name) or _BRANCH.fullmatch(name)
        results = [] if reads_only else registers[:1]
    return Instruction(
        kind,
        found.size,
        f"{found.mnemonic} {found.op_str}".strip(),
        branches=bool(_BRANCH.fullmatch(name)) or "pc" in results,
        results=frozenset(results),
        operands=frozenset(registers[len(results) :]),
        address_registers=frozenset(address),
        words=sum(2 if register.startswith("d") else 1 for register in registers),
    )
