"""C and C++ that strain a hardener, from a prebuilt archive, and with link-time optimisation.

With KAGE_CLANG set to another clang, such as version 9, they run with that one.
"""

import re
import subprocess
from pathlib import Path

import pytest

from firmware import COMPILERS, ENVIRONMENT, PAYLOAD, VIOLATION_STATUS, launcher

HERE = Path(__file__).parent
TARGET = ["-mcpu=cortex-m4", "-mthumb", "-mfpu=fpv4-sp-d16", "-mfloat-abi=hard"]
BUILDS = [f"{compiler}_O{level}" for compiler in [*COMPILERS, "clang14"] for level in "02s"]
RESULTS = {"c": "9 -8 2064 605 0 9 123 0", "cpp": "20 316 6"}


def set_option(project, tool, option, *values, kind="stringList"):
    """Adds an option to each configuration, as the IDE's settings page does."""
    file = project.path / ".cproject"
    items = "".join(f'<listOptionValue builtIn="false" value="{value}"/>' for value in values)
    start = rf'(<tool\w* id="(\S+managedbuild)\.{tool}\.[^>]*>)'
    added = rf'\1<option id="{option}" superClass="\2.{option}" valueType="{kind}">{items}</option>'
    file.write_text(re.sub(start, added, file.read_text()))


def drop_newlib_nano(project):
    file = project.path / ".cproject"
    nano = r'(?<=superClass=")(\S+)option.nanoprintffloat" value="true"'
    full = r'\1option.runtimelibrary_c" value="\1option.runtimelibrary_c.value.standard_c"'
    file.write_text(re.sub(nano, full, file.read_text()))


def compile_suite(folder, language, build):
    compiler, level = build.split("_")
    name = f"{language}_{build}"
    environment = ENVIRONMENT
    if compiler == "clang14":
        compiler, environment = "clang", {**ENVIRONMENT, "KAGE_CLANG": "clang-14"}
    command = ["sh", PAYLOAD / f"kage-{compiler}", *TARGET, "-g", f"-{level}", f"-DSUITE={name}"]
    sections = ["-ffunction-sections"] if level != "O0" else []
    source = HERE / f"{language}_suite.{language}"
    subprocess.run(
        [*command, *sections, "-c", source, "-o", folder / f"{name}.o"], env=environment, check=True
    )
    return name


@pytest.fixture(scope="module")
def images(new_project):
    launcher()
    project = new_project(HERE / "app.c")
    suites = [compile_suite(project.path, language, b) for language in RESULTS for b in BUILDS]
    objects = [f"{suite}.o" for suite in suites]
    subprocess.run(["arm-none-eabi-ar", "rcs", "suites.a", *objects], cwd=project.path, check=True)
    project.write("Core/Inc/suites.h", "#define SUITES(X) " + "".join(f"X({s})" for s in suites))
    set_option(project, "tool.c.linker", "tool.c.linker.option.additionalobjs", "../suites.a")
    set_option(project, "tool.c.linker", "tool.c.linker.option.libraries", "stdc++")
    # The small libstdc++ has no exceptions.
    drop_newlib_nano(project)
    return project.build(protected=False), project.build()


def test_every_build_gives_the_right_results(images):
    expected = [f"{language}_{b}: {result}" for language, result in RESULTS.items() for b in BUILDS]
    for image in images:
        assert image.run("all\n").check().output.splitlines() == expected


@pytest.mark.parametrize("build", ["gcc_O2", "clang_O0"])
@pytest.mark.parametrize(
    ("language", "attack", "kind"),
    [
        ("c", "jump to a forged place", "bad_jump"),
        ("c", "dead frame", "bad_jump"),
        ("c", "goto a forged label", "bad_jump"),
        ("cpp", "virtual call through a forged table", "bad_call"),
        ("cpp", "throw with a forged return address", "bad_jump"),
    ],
)
def test_a_memory_error_hijacks_only_the_stock_build(images, build, language, attack, kind):
    stock, protected = (
        image.run(f"{language}_{build} {attack[0]}{image.symbols['hijacked'] | 1:x}\n")
        for image in images
    )
    assert "HIJACKED" in stock.output
    assert "HIJACKED" not in protected.output
    assert (protected.status, protected.kind) == (VIOLATION_STATUS, kind)


def test_link_time_optimisation(new_project):
    project = new_project(HERE / "app.c", HERE / "c_suite.c")
    project.write("Core/Inc/suites.h", "#define SUITES(X) X(SUITE)\n")
    set_option(project, "tool.c.compiler", "tool.c.compiler.option.otherflags", "-flto")
    # What only the C library calls has to be named, with Kage or without.
    roots = [f"-u {name}" for name in ["_write", "_read", "_sbrk", "_exit", "_fstat", "_isatty"]]
    set_option(project, "tool.c.linker", "tool.c.linker.option.otherflags", "-flto", *roots)
    image = project.build(level="s")
    assert "HAL_Init" not in image.symbols  # inlined into main, from another file
    assert image.run("all\n").check().output == f"SUITE: {RESULTS['c']}\n"


def test_picolibc(new_project):
    project = new_project(HERE / "app.c", HERE / "c_suite.c", HERE / "picolibc.c")
    (project.path / "Core/Src/syscalls.c").unlink()
    project.write("Core/Inc/suites.h", "#define SUITES(X) X(SUITE)\n")
    project.configure(configUSE_NEWLIB_REENTRANT=0)
    drop_newlib_nano(project)
    for tool in ["tool.c.compiler", "tool.c.linker"]:
        set_option(project, tool, f"{tool}.option.otherflags", "--specs=picolibc.specs")
    with next(project.path.glob("*.ld")).open("a") as script:
        script.write("__arm32_tls_tcb_offset = 8;\n")
    image = project.build(compiler="clang", level="s")
    assert "__aeabi_read_tp" in image.symbols
    assert image.run("all\n").check().output == f"SUITE: {RESULTS['c']}\n"
    assert image.run(f"SUITE j{image.symbols['hijacked'] | 1:x}\n").kind == "bad_jump"
