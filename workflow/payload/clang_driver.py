"""kage-clang for Windows, where a batch file can't take arguments apart without mangling them.

Its caller has set KAGE_CLANG, and KAGE_GCC unless `--launcher GCC` comes first.
"""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
CPP = (".cpp", ".cc", ".cxx", ".c++", ".C")


def answer(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--launcher"]:
        _, gcc, *arguments = arguments
    else:
        gcc = os.environ["KAGE_GCC"]
    for_gcc = [gcc, *(word for word in arguments if word != "-fcyclomatic-complexity")]
    sources = [w for w in arguments if not w.startswith("-") and w.endswith((".c", *CPP))]
    if not sources or not {"-c", "-S", "-E"} & set(arguments):
        return subprocess.call(for_gcc)

    sysroot = Path(answer(gcc, "-print-file-name=libc.a")).parent.parent
    if sources[-1].endswith(CPP):
        headers = sysroot / "include" / "c++" / answer(gcc, "-dumpversion")
        variant = headers / "arm-none-eabi" / answer(*for_gcc, "-print-multi-directory")
        arguments += ["-nostdinc++", "-cxx-isystem", str(headers), "-cxx-isystem", str(variant)]
    if any(word.endswith("-specs=picolibc.specs") for word in arguments):
        probe = [gcc, "--specs=picolibc.specs", "-H", "-fsyntax-only", "-xc", "-"]
        found = subprocess.run(
            probe, input=b"#include <picolibc.h>", capture_output=True, check=True
        )
        sysroot = Path(os.fsdecode(found.stderr).splitlines()[0][2:]).parent.parent

    edits = (HERE / "clang-edits.txt").read_text().splitlines()
    os.environ["CCC_OVERRIDE_OPTIONS"] = " ".join(["#", *(e for e in edits if e[:1] != ";")])
    flags = [f"--sysroot={sysroot}", f"@{HERE / 'clang-flags.txt'}"]
    return subprocess.call([os.environ["KAGE_CLANG"], *flags, *arguments])


sys.exit(main(sys.argv[1:]))
