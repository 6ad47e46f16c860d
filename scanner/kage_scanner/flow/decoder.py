"""Decodes Thumb with capstone, against an allow-list: any other instruction is UNKNOWN.

It parses capstone's text, once for each encoding. Capstone's detail objects cost ten times as much,
and their lists of written registers have gaps.
"""

from __future__ import annotations

import re
from functools import cache

import capstone

from . import conditions
from .instruction import PC, SP, Instruction, Kind, Memory
from .operands import REGISTERS, number, parse_list, parse_single

# Armv8 mode adds the Cortex-M7's floating-point instructions.
_CAPSTONE = capstone.Cs(
    capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS | capstone.CS_MODE_V8
)

_MAY_SET_FLAGS = re.compile(
    "(adc|add|and|asr|bic|eor|lsl|lsr|mov|mul|mvn|orn|orr|ror|rrx|rsb|sbc|sub)(s?)"
)
_WRITES_ONE = re.compile(
    "addw|subw|movw|movt|adr|bf[ci]|clz|ml[as]|mrs|pkh(bt|tb)|qd?(add|sub)|rbit|rev(16|sh)?|sel"
    "|[su](bfx|div|sat(16)?|xta?(b|b16|h))|(s|q|sh|u|uq|uh)((add|sub)(8|16)|asx|sax)|usada?8"
    "|sm(la|ul)[btw][bt]|sm(l|u)[as]dx?|smm(la|ls|ul)r?"
)
_WRITES_TWO = re.compile("[su]m(ull|lal)|umaal|smlal[bt][bt]|sml[as]ldx?")
_NO_EFFECT = re.compile("nop|yield|wf[ei]|sev|d[ms]b|isb|clrex|pl[di]|dbg|csdb")
_FLOATING = re.compile(
    "v(abs|add|cmpe?|cvt[abmnprt]?|div|fn?m[as]|maxnm|minnm|n?ml[as]|mov|mrs|msr|n?mul|neg"
    "|rint[amnprxz]|sel(eq|ge|gt|vs)|sqrt|sub)"
)
_SINGLE = re.compile("(ld|st)r(ex)?(s?)([bhd]?)(t?)|v(ld|st)r")
_MULTIPLE = re.compile("v?(push|pop|(ld|st)m(ia|db)?)")
_COMPARISONS = ("cmp", "cmn", "tst", "teq")
_REGISTER_BRANCHES = {"bx": Kind.BRANCH_TO_REGISTER, "blx": Kind.CALL_REGISTER}

# MSR's SYSm field.
_STATUS_REGISTERS = range(8)
_MASK_REGISTERS = range(16, 19)


def size_of(first_halfword_high_byte: int) -> int:
    return 4 if first_halfword_high_byte >= 0xE8 else 2


@cache
def decode(encoding: bytes) -> Instruction:
    """Decodes as if outside an IT block."""
    unknown = Instruction(Kind.UNKNOWN, len(encoding), f"the bytes {encoding.hex(' ')}")
    for _, size, mnemonic, operands in _CAPSTONE.disasm_lite(encoding, 0, 1):
        text = f"{mnemonic} {operands}".strip()
        plain = Instruction(Kind.UNKNOWN, size, text, mnemonic.partition(".")[0])
        return _classify(plain, operands, encoding) if size == len(encoding) else unknown
    return unknown


def _classify(plain: Instruction, text: str, encoding: bytes) -> Instruction:
    name = plain.operation
    operands = text.split(", ")
    if match := _MAY_SET_FLAGS.fullmatch(name):
        # A 16-bit encoding sets the flags only outside an IT block.
        sets_flags = bool(match[2])
        return _compute(plain, operands, 1)._replace(
            operation=match[1],
            sets_flags=sets_flags,
            sets_flags_in_it=sets_flags and plain.size == 4,
        )
    if match := _SINGLE.fullmatch(name):
        return _transfer(plain, *parse_single(match, text))
    if _MULTIPLE.fullmatch(name):
        memory = parse_list(name, text)
        # Capstone shortens a list of floating-point registers that runs past the last one.
        shortened = name[0] == "v" and memory.size != 4 * encoding[2]
        return plain if shortened or SP in memory.registers else _transfer(plain, memory, ())
    if name in _COMPARISONS:
        return _compute(plain, operands, 0)._replace(sets_flags=True, sets_flags_in_it=True)
    if _WRITES_ONE.fullmatch(name):
        return _compute(plain, operands, 1)
    if _WRITES_TWO.fullmatch(name):
        return _compute(plain, operands, 2)
    if _NO_EFFECT.fullmatch(name):
        return plain._replace(kind=Kind.COMPUTE)
    if _FLOATING.fullmatch(name):
        return _floating(plain, operands)
    return _control(plain, operands, encoding) or _system(plain, text, encoding)


def _compute(plain: Instruction, operands: list[str], results: int) -> Instruction:
    writes = tuple(REGISTERS[operand] for operand in operands[:results])
    if PC in writes and plain.size == 4:
        return plain
    inputs = operands[results:]
    immediate = number(inputs.pop()) if inputs and inputs[-1].startswith("#") else None
    if not all(operand in REGISTERS for operand in inputs):
        return plain._replace(kind=Kind.COMPUTE, operation="", writes=writes)
    sources = tuple(REGISTERS[operand] for operand in inputs)
    return plain._replace(kind=Kind.COMPUTE, writes=writes, sources=sources, immediate=immediate)


def _floating(plain: Instruction, operands: list[str]) -> Instruction:
    results = operands[:2] if operands[0] in REGISTERS else []
    writes = tuple(REGISTERS[operand] for operand in results if operand in REGISTERS)
    flags = operands[0] == "apsr_nzcv"
    if PC in writes:
        return plain
    return plain._replace(
        kind=Kind.COMPUTE, writes=writes, sets_flags=flags, sets_flags_in_it=flags
    )


def _transfer(plain: Instruction, memory: Memory, status: tuple[int, ...]) -> Instruction:
    loads = plain.operation.lstrip("v").startswith(("ld", "pop"))
    unpredictable = (
        (memory.writeback and memory.base in (*memory.registers, PC))
        or (memory.base in status or PC in status or memory.index_register == PC)
        or (len({*memory.registers}) < len(memory.registers) if loads else memory.base == PC)
        or (PC in memory.registers and not (loads and memory.size >= 4))
    )
    if unpredictable:
        return plain
    if loads:
        return plain._replace(kind=Kind.LOAD, writes=memory.registers, memory=memory)
    return plain._replace(kind=Kind.STORE, writes=status, memory=memory)


def _control(plain: Instruction, operands: list[str], encoding: bytes) -> Instruction | None:
    name = plain.operation
    if name in ("b", "bl"):
        kind = Kind.CALL if name == "bl" else Kind.BRANCH
        return plain._replace(kind=kind, immediate=number(operands[0]))
    if name[0] == "b" and name[1:] in conditions.NAMES:
        condition = conditions.NAMES.index(name[1:])
        return plain._replace(kind=Kind.BRANCH, immediate=number(operands[0]), condition=condition)
    if name in ("cbz", "cbnz"):
        return plain._replace(kind=Kind.BRANCH_ON_ZERO, immediate=number(operands[1]))
    if name in _REGISTER_BRANCHES and operands[0] in REGISTERS and operands[0] != "pc":
        return plain._replace(kind=_REGISTER_BRANCHES[name], sources=(REGISTERS[operands[0]],))
    if name in ("tbb", "tbh"):
        shift = int(name == "tbh")
        table = Memory(
            encoding[0] & 15, 0, 1 << shift, index_register=encoding[2] & 15, shift=shift
        )
        return plain._replace(kind=Kind.TABLE_BRANCH, memory=table)
    if re.fullmatch("it[te]{0,3}", name):
        return plain._replace(kind=Kind.IF_THEN, immediate=encoding[0])
    return None


def _system(plain: Instruction, operands: str, encoding: bytes) -> Instruction:
    name = plain.operation
    if name in ("udf", "trap"):
        return plain._replace(kind=Kind.TRAP)
    if name == "bkpt":  # a semihosting call answers in r0
        return plain._replace(kind=Kind.COMPUTE, writes=(0,))
    if name == "msr" and encoding[2] in _STATUS_REGISTERS:
        return plain._replace(kind=Kind.COMPUTE, sets_flags=True, sets_flags_in_it=True)
    if (
        (name == "msr" and encoding[2] in _MASK_REGISTERS)
        or (name == "cpsid" and operands == "i")
        or name == "cpsie"
    ):
        return plain._replace(kind=Kind.MASK_INTERRUPTS)
    if name in ("msr", "cpsid", "svc"):
        return plain._replace(kind=Kind.PRIVILEGED)
    return plain
