"""Compiles a bundle from a PDE project's folder, against the bundles of a workbench."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from limited import run

VM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m"]


def stage(project: Path, bundle: Path) -> list[Path]:
    """Copies all that build.properties puts in the bundle, and returns the Java sources."""
    text = re.sub(r"\\\n", "", (project / "build.properties").read_text())
    lists = dict(re.findall(r"^([\w.]+)\s*=(.*)$", text, re.MULTILINE))
    folders = [project / name for name in re.findall(r"[^,\s]+", lists["source.."])]
    for folder in folders:
        shutil.copytree(folder, bundle, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.java"))
    for name in re.findall(r"[^,\s]+", lists["bin.includes"]):
        if (project / name).is_file():
            (bundle / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(project / name, bundle / name)
        elif name != "." and (project / name).is_dir():
            shutil.copytree(project / name, bundle / name, dirs_exist_ok=True)
    return [source for folder in folders for source in folder.rglob("*.java")]


def compile_java(
    sources: Iterable[Path], bundle: Path, libraries: list[Path], *options: str
) -> None:
    """With Eclipse's compiler, which is among the libraries."""
    compiler = next(jar for jar in libraries if "jdt.core.compiler.batch" in jar.name)
    words = ["-nowarn", "-g", "-proc:none", "-encoding", "UTF-8", "-d", bundle, *options]
    words += ["-cp", os.pathsep.join(map(str, libraries)), *sources]
    arguments = bundle.with_name(bundle.name + ".arguments")
    arguments.write_text("".join(f'"{word}"\n' for word in words))
    try:
        run(
            ["java", *VM, "-jar", compiler, f"@{arguments}"], check="-proceedOnError" not in options
        )
    finally:
        arguments.unlink()


def manifest(bundle: Path) -> dict[str, str]:
    text = (bundle / "META-INF" / "MANIFEST.MF").read_text().replace("\n ", "")
    return dict(re.findall(r"^([\w-]+): (.*)$", text, re.MULTILINE))
