"""The decoder reads capstone's text. Here it is held against capstone's own detailed operands."""

from __future__ import annotations

import random
import re
import subprocess
from collections.abc import Iterator

import capstone
import pytest
from capstone import arm_const

from kage_scanner.flow.decoder import decode
from kage_scanner.flow.instruction import PC, Kind
from kage_scanner.flow.operands import REGISTERS

MODE = capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS | capstone.CS_MODE_V8
DATA_PATH = (Kind.COMPUTE, Kind.LOAD, Kind.STORE)


def encodings() -> Iterator[bytes]:
    """Every 16-bit encoding, and ten second halves for each first half of a 32-bit one."""
    generator = random.Random(4)
    for first in range(1 << 16):
        head = first.to_bytes(2, "little")
        yield from [head] if first < 0xE800 else (head + generator.randbytes(2) for _ in range(10))


def test_no_written_register_flag_or_store_is_missed() -> None:
    detailed = capstone.Cs(capstone.CS_ARCH_ARM, MODE)
    detailed.detail = True
    compared = 0
    for encoding in encodings():
        ours = decode(encoding)
        if ours.kind not in DATA_PATH:
            continue
        theirs = next(detailed.disasm(encoding, 0))
        written = {
            REGISTERS.get(theirs.reg_name(operand.reg))
            for operand in theirs.operands
            if operand.type == arm_const.ARM_OP_REG and operand.access == capstone.CS_AC_WRITE
        }
        if ours.kind is not Kind.STORE:  # capstone takes some stored registers for written ones
            assert written - {None} <= {*ours.writes, ours.memory.base}, ours.text
        assert (ours.kind is Kind.STORE) == bool(re.match("v?(st|push)", ours.text)), ours.text
        assert PC not in ours.writes or ours.kind is Kind.LOAD or ours.size == 2, ours.text
        # It also counts reading the carry, and setting GE, on which no condition depends.
        if theirs.update_flags and not re.match("adc|sbc|[su](add|sub|asx|sax)", ours.text):
            assert ours.sets_flags, ours.text
        compared += 1
    assert compared > 60_000


@pytest.mark.parametrize("library", ["libc.a", "libm.a", "libgcc.a"])
def test_library_code_is_on_the_allow_list(library: str) -> None:
    def output(*command: str) -> str:
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    target = ["-mcpu=cortex-m7", "-mfpu=fpv5-d16", "-mfloat-abi=hard", "-mthumb"]
    path = output("arm-none-eabi-gcc", *target, f"-print-file-name={library}").strip()
    listing = output("arm-none-eabi-objdump", "-d", path)
    lines = set(re.findall(r":\t(\w{4})(?: (\w{4}))? +\t([a-z]\S*)", listing))
    refused = {
        mnemonic
        for first, second, mnemonic in lines
        if decode(bytes.fromhex(first)[::-1] + bytes.fromhex(second)[::-1]).kind is Kind.UNKNOWN
    }
    assert len(lines) > 1000
    # The unwinder saves the registers of coprocessors that no Cortex-M has.
    assert refused <= {
        "ldc2",
        "stc2",
        "ldcl",
        "stcl",
        "ldfe",
        "stfe",
        "ldfp",
        "stfp",
        "fldmiax",
        "fstmiax",
    }
