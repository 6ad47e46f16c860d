"""Makefile and CMake projects build protected with their own commands, and follow CubeMX."""

from __future__ import annotations

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from firmware import ENVIRONMENT, Image, Project, Result, kage

HERE = Path(__file__).parent
TICK = "Kage.Kage-FreeRTOS.0.1.0.SecurityJjKageOoFreeRTOS_Checked=true\n"


def run(folder: Path, *command: str | Path) -> Result:
    done = subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True, check=False
    )
    return Result(done.returncode, done.stdout, done.stderr)


def convert(folder: Path, flavour: str, listing: str, prefix: str) -> None:
    """Makes a new project, and replaces its CubeIDE files with another flavour's."""
    Project.create(folder)
    includes = sorted(set(re.findall(r'value="\.\./([^"]+)"', (folder / ".cproject").read_text())))
    (folder / ".cproject").unlink()
    shutil.copytree(HERE / flavour, folder, dirs_exist_ok=True)
    text = (folder / listing).read_text()
    for name, words in {
        "C_SOURCES": [f"{prefix}{p.relative_to(folder)}" for p in sorted(folder.rglob("*.c"))],
        "ASM_SOURCES": [f"{prefix}{p.relative_to(folder)}" for p in folder.rglob("*.s")],
        "INCLUDES": [prefix + include for include in includes],
        "INCLUDE_FLAGS": [f"-I{include}" for include in includes],
    }.items():
        text = text.replace(f"@{name}@", " ".join(words))
    (folder / listing).write_text(text)


def edit(file: Path, old: str, new: str) -> None:
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def assert_runs_protected(image: Path, greeting: str = "Hello") -> None:
    kage("scan", image).check()
    assert Image(image).run().check().output.startswith(greeting)


def test_make_builds_in_a_colleagues_checkout_and_follows_regeneration(tmp_path: Path) -> None:
    convert(tmp_path / "app", "makefile", "Makefile", "")
    kage("enable", tmp_path / "app", "--compiler", "clang").check()
    folder = (tmp_path / "app").rename(tmp_path / "été, chez l'ami")
    for launcher in (folder / "Kage" / "tools").glob("kage*"):
        launcher.chmod(0o644)
    image = folder / "Kage-Debug" / "app.elf"
    run(folder, "make", "-j2").check()
    assert_runs_protected(image)
    assert " -o " not in run(folder, "make").check().output

    (folder / "Core/Src/added.c").write_text("const char added[] = GREETING;\n")
    edit(folder / "Makefile", "C_SOURCES = ", "C_SOURCES = Core/Src/added.c ")
    edit(folder / "Makefile", "LDFLAGS =", "%/added.o: C_DEFS += '-DGREETING=\"Again\"'\nLDFLAGS =")
    edit(
        folder / "Core/Src/app.c", 'printf("H', 'extern const char added[]; puts(added); printf("H'
    )
    stale = run(folder, "make", "-j2", "-f", "Kage/kage.mk")  # which skips the sync
    assert "Makefile has changed" in stale.errors
    assert not image.exists()
    run(folder, "make").check()
    assert_runs_protected(image, "Again")


def test_cmake_builds_and_follows_the_ioc_file(tmp_path: Path) -> None:
    folder = tmp_path / "two words" / "app"
    convert(folder, "cmake", "cmake/stm32cubemx/CMakeLists.txt", "../../")
    kage("enable", folder, "--compiler", "gcc").check()
    run(folder, "cmake", "--preset", "Debug").check()
    with (folder / "app.ioc").open("a") as ioc:
        ioc.write("FREERTOS.Tasks01=listed,0,128,Listed,Default,NULL,Dynamic,NULL,NULL\n")
    run(folder, "cmake", "--build", "--preset", "Debug", "-j2").check()
    image = folder / "build" / "Debug" / "app.elf"
    assert_runs_protected(image)
    assert b'"listed"' in image.read_bytes()


def test_a_tick_is_never_without_effect(tmp_path: Path) -> None:
    kage("pack", tmp_path).check()
    with zipfile.ZipFile(next(tmp_path.glob("*.pack"))) as archive:
        archive.extractall(tmp_path / "pack")
    project = Project.create(tmp_path / "app")
    folder, ioc = project.path, project.path / "app.ioc"
    shutil.copytree(tmp_path / "pack" / "Middlewares", folder / "Middlewares", dirs_exist_ok=True)
    edit(
        ioc,
        "ProjectManager.UnderRoot",
        f"{TICK}ProjectManager.UAScriptAfterPath=\nProjectManager.UnderRoot",
    )
    check = "Middlewares/Third_Party/Kage/kage_ticked.c"
    kernel = "-IMiddlewares/Third_Party/FreeRTOS/Source/include"
    assert "Run 'kage enable'" in run(folder, "arm-none-eabi-gcc", "-E", kernel, check).errors

    run(folder, "sh", tmp_path / "pack" / "tools" / "kage", "enable", ".").check()
    assert_runs_protected(project.build().path)
    assert "this build is not protected" in project.try_build(protected=False).errors

    edit(ioc, TICK, "")
    run(tmp_path, "sh", folder / "Kage" / "after-generation.cmd").check()
    assert not list(folder.glob("Kage*"))
    assert "Kage" not in (folder / ".cproject").read_text() + ioc.read_text()
