"""Builds CDT 9.9 from Debian's source package, since no registry has its managed build.

The parts that need the launch bar, a serial port or project templates don't compile. The compiler
turns such methods into ones that throw, so a test that reaches one fails.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import tempfile
from pathlib import Path

from bundles import compile_java, manifest, stage
from limited import run

from firmware import CACHE

SHA256 = "72930352c55ef4beb8ae25cae62c708d37e9cf3663c21d9c1f0c23613d034f93"
PREFIX = "org.eclipse.cdt."

# In the order of their dependencies.
PROJECTS = [
    f"{folder}/{PREFIX}{name}"
    for folder, names in [
        ("core", "core.native core ui"),
        ("build", "make.core managedbuilder.core"),
        ("debug", "debug.core gdb"),
        ("launch", "launch"),
        ("dsf", "dsf"),
        ("dsf-gdb", "dsf.gdb"),
        ("jtag", "debug.gdbjtag.core"),
    ]
    for name in names.split()
]
LINUX = f"core/{PREFIX}core.linux"
NATIVE = {"spawner": "spawner io exec_unix exec_pty pfind openpty", "pty": "openpty pty ptyio"}
ABSENT = re.compile(r"launchbar|tools\.templates|xml\.bind|cdt\.(debug\.ui|native\.serial)\b")

# What would otherwise break a class that the tests need: file, pattern, replacement.
EDITS = [
    ("CDebugCorePlugin.java", r"(?im)^.*launchbar.*$", ""),
    ("GdbLaunch.java", r", ITargetedLaunch|import .*launchbar.*", ""),
    ("GdbLaunch.java", r"(@Override\s+public )?ILaunchTarget", "Object"),
    ("GDB(Control|Processes_7_2).java", r"import .*launchbar.*", ""),
    ("GDB(Control|Processes_7_2).java", r"(?s)(\t+)if \(launch instanceof ITarg.*?\n\1}", ""),
    ("CPerspectiveFactory.java", r"ID_RES_NAV", "ID_PROJECT_EXPLORER"),
]


def bundles(platform: list[Path]) -> list[Path]:
    """The bundles' folders, compiled once."""
    recipe = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:12]
    target = CACHE / f"cdt-{recipe}"
    if not target.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            build(unpack(Path(scratch)), Path(scratch, "bundles"), platform)
            Path(scratch, "bundles").rename(target)
    return sorted(target.iterdir())


def unpack(scratch: Path) -> Path:
    """Debian 12 has no CDT, so an apt with lists of its own asks the same mirror for unstable's."""
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Codename: bookworm"]
    mirror = run(query).split()[0]
    (scratch / "lists" / "partial").mkdir(parents=True)
    (scratch / "sources.list").write_text(f"deb-src [trusted=yes] {mirror} sid main\n")
    apt = ["apt-get", "-qq", f"-oDir::Etc::SourceList={scratch}/sources.list"]
    apt += ["-oDir::Etc::SourceParts=/dev/null", f"-oDir::State::Lists={scratch}/lists"]
    # The checksum gives trust, so a mirror's index may be old.
    apt += [f"-oDir::Cache={scratch}", "-oAcquire::Check-Valid-Until=false"]
    for words in (["update"], ["source", "--download-only", "--tar-only", "eclipse-cdt"]):
        run([*apt, *words], cwd=scratch)
    archive = scratch / "eclipse-cdt_9.9.0.orig.tar.xz"
    assert hashlib.sha256(archive.read_bytes()).hexdigest() == SHA256
    members = [f"*/{project}" for project in [*PROJECTS, LINUX]]
    tar = ["tar", "-xf", str(archive), "--strip-components=1", "--wildcards", *members]
    run(tar, cwd=scratch)
    return scratch


def build(tree: Path, output: Path, platform: list[Path]) -> None:
    for file in tree.rglob("*.java"):
        for name, pattern, replacement in EDITS:
            if re.fullmatch(name, file.name):
                file.write_text(re.sub(pattern, replacement, file.read_text("latin-1")), "latin-1")
    libraries = list(platform)
    for project in PROJECTS:
        bundle = output / Path(project).name
        sources = stage(tree / project, bundle)
        if project.endswith("native"):
            sources += (tree / LINUX / "src").rglob("*.java")
            compile_native(tree / LINUX / "library", bundle / "os" / "linux" / "x86_64")
        compile_java(sources, bundle, libraries, "-11", "-proceedOnError")
        drop_absent_requirements(bundle)
        libraries.append(bundle)


def compile_native(sources: Path, output: Path) -> None:
    headers = Path(os.path.realpath(shutil.which("javac") or "javac")).parent.parent / "include"
    output.mkdir(parents=True)
    for library, names in NATIVE.items():
        command = ["gcc", "-w", "-shared", "-fpic", "-D_GNU_SOURCE", "-I.", f"-I{headers}"]
        command += [f"-I{headers}/linux", f"-o{output}/lib{library}.so"]
        run(command + [f"{name}.c" for name in names.split()], cwd=sources)


def drop_absent_requirements(bundle: Path) -> None:
    headers = manifest(bundle)
    for key in headers.keys() & {"Require-Bundle", "Import-Package"}:
        clauses = re.findall(r'(?:[^,"]|"[^"]*")+', headers[key])
        headers[key] = ",".join(clause for clause in clauses if not ABSENT.search(clause))
    text = "".join(f"{key}: {value}\n" for key, value in headers.items() if value)
    (bundle / "META-INF" / "MANIFEST.MF").write_text(re.sub(r"(.{70})(?=.)", "\\1\n ", text))
