"""kage-clang takes the flags and the loose C that ST's GCC takes, and keeps GCC's ABI."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

import pytest

from firmware import launcher

TARGET = ["-mcpu=cortex-m4", "-mthumb", "-mfpu=fpv4-sp-d16", "-mfloat-abi=hard"]
NANO = "--specs=nano.specs"

LOOSE_C = """
static counter;
void take(void (*)(int));
void give(char *);
int f(int *p) { int n = p; take(give); undeclared(n); return; }
void g(void) { return 1; }
void h(long *a) { int *b = a; }
"""

ABI = """
#include <stdint.h>
#include <stddef.h>
#include <inttypes.h>
#include <reent.h>
enum colour { RED };
#define CODE(type) _Generic((type)0, int: 1, unsigned: 2, long: 3, unsigned long: 4, default: 5)
const int facts[] = {
  sizeof(enum colour), sizeof(struct _reent), sizeof(wchar_t), (char)-1, sizeof(long double),
  CODE(int32_t), CODE(uint32_t), CODE(int_least32_t), CODE(size_t), CODE(intptr_t), CODE(wint_t),
  sizeof(int_fast8_t), sizeof(uint_fast16_t), CODE(int_fast32_t), sizeof(PRIu32),
  CODE(__typeof__(UINT32_MAX)), CODE(__typeof__(INT32_C(1))), sizeof(1.0),
};
"""


def compile_with(driver: str, source: Path, text: str, *flags: str) -> Path:
    source.write_text(text)
    output = source.with_name(driver + ".o")
    command = [
        str(launcher().with_name(driver)),
        source.name,
        *TARGET,
        *flags,
        "-c",
        "-o",
        output.name,
    ]
    subprocess.run(command, cwd=source.parent, check=True)
    return output


def constants(file: Path) -> bytes:
    raw = file.with_suffix(".bin")
    subprocess.run(["arm-none-eabi-objcopy", "-Obinary", "-j.rodata", file, raw], check=True)
    return raw.read_bytes()


@pytest.mark.parametrize("driver", ["kage-gcc", "kage-clang"])
@pytest.mark.parametrize(
    "flags",
    [
        "-std=gnu11 -g3 -Wall -fstack-usage -fcyclomatic-complexity -MMD -MP --specs=nano.specs",
        "-Og -gdwarf-2 -Wa,-a,-ad,-alms=a.lst -specs=nosys.specs",
        "-Os -fsingle-precision-constant -fno-tree-loop-distribute-patterns -mslow-flash-data",
        "-Ofast -flto -fno-strict-aliasing -mno-unaligned-access -fmessage-length=0",
        "-Wlogical-op -Wno-maybe-uninitialized -Wstack-usage=256 -fmax-errors=3 -fanalyzer",
    ],
)
def test_loose_c_compiles(driver: str, flags: str, tmp_path: Path) -> None:
    built = compile_with(driver, tmp_path / "a b.c", LOOSE_C, *flags.split())
    assert built.read_bytes().startswith(b"\x7fELF")


@pytest.mark.parametrize("source", ["a b.c", "a.cpp", "a.s"])
def test_the_windows_driver_gives_the_same_object(source: str, tmp_path: Path) -> None:
    text = "nop\n" if source == "a.s" else "#include <stdint.h>\nint_fast8_t n = sizeof TEXT;"
    flags = [NANO, "-fcyclomatic-complexity", '-DTEXT="a & b!"']
    expected = compile_with("kage-clang", tmp_path / source, text, *flags).read_bytes()
    driver = [sys.executable, str(launcher().with_name("clang_driver.py"))]
    subprocess.run(
        [*driver, "--launcher", "arm-none-eabi-gcc", *TARGET, *flags, "-c", source, "-o", "w.o"],
        cwd=tmp_path,
        env={**os.environ, "KAGE_CLANG": "clang-19"},
        check=True,
    )
    assert (tmp_path / "w.o").read_bytes() == expected


def test_it_is_clang_that_compiles(tmp_path: Path) -> None:
    assert b"clang version" in compile_with("kage-clang", tmp_path / "a.c", "int a;").read_bytes()


@pytest.mark.parametrize("flags", [[], [NANO, "-fsingle-precision-constant"]])
def test_types_are_those_of_gcc(flags: list[str], tmp_path: Path) -> None:
    gcc, clang = (
        constants(compile_with(driver, tmp_path / "abi.c", ABI, *flags))
        for driver in ("kage-gcc", "kage-clang")
    )
    assert len(gcc) > 40
    assert list(clang[::4]) == list(gcc[::4])


def test_cpp_finds_the_library_of_gcc(tmp_path: Path) -> None:
    text = "#include <array>\n#include <cstdint>\nstd::uint32_t f(std::uint32_t n) { return n; }"
    flags = [NANO, "-fno-exceptions", "-fno-use-cxa-atexit", "-femit-class-debug-always"]
    assert b"_Z1fm" in compile_with("kage-clang", tmp_path / "a.cpp", text, *flags).read_bytes()
