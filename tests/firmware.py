"""Makes, builds and runs projects through the kage command, as a user would."""

from __future__ import annotations

import functools
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAYLOAD = ROOT / "build" / "payload"
CACHE = Path(os.environ.get("KAGE_CACHE") or Path.home() / ".cache" / "kage")
COMPILERS = ["clang", "gcc"]
LEVELS = ["0", "g", "2", "3", "s"]
VIOLATION_STATUS = 70
THOROUGH = bool(os.environ.get("KAGE_THOROUGH"))

# All projects compile the same HAL and kernel, so a compiler cache does most of the work. An object
# from it may name another project's folder in its debug information; the files are the same.
ENVIRONMENT = {
    **os.environ,
    "PATH": f"/usr/lib/ccache{os.pathsep}{os.environ['PATH']}",
    "KAGE_PYTHON": sys.executable,  # the PATH's may be a version manager's slow script
    "CCACHE_INODECACHE": "1",
    "CCACHE_DIR": str(CACHE / "ccache"),
    "CCACHE_MAXSIZE": "2G",
    "CCACHE_NOHASHDIR": "1",
    "CCACHE_SLOPPINESS": "include_file_mtime,include_file_ctime",
    "CCACHE_EXTRAFILES": str(ROOT / "workflow" / "payload" / "clang-edits.txt"),
}


@dataclass(frozen=True)
class Result:
    status: int
    output: str
    errors: str

    @property
    def violation(self) -> str:
        """Such as `bad_call in task "a" at f (app.c:7), address 0x...`; empty if there was none."""
        found = re.search(r"^kage: violation: (.*)$", self.errors, re.MULTILINE)
        return found[1] if found else ""

    @property
    def kind(self) -> str:
        return self.violation.partition(" ")[0]

    def check(self) -> Result:
        assert self.status == 0, f"status {self.status}\n{self.output}{self.errors}"
        return self


@functools.cache
def launcher() -> Path:
    """Builds the payload once, so that no later command waits for make to look."""
    subprocess.run([ROOT / "kage", "--version"], check=True, stdout=subprocess.DEVNULL)
    return PAYLOAD / "kage"


def kage(
    *arguments: str | Path, stdin: str | bytes = b"", environment: Mapping[str, str] = ENVIRONMENT
) -> Result:
    done = subprocess.run(
        [launcher(), *arguments],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        env=environment,
        capture_output=True,
        timeout=900,
        check=False,
    )
    return Result(
        done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    )


def package(name: str) -> Path:
    """The folder of a package that packages.ini pins."""
    script = ROOT / "workflow" / "payload" / "packages.py"
    return Path(subprocess.check_output([sys.executable, script, name], text=True).strip())


@dataclass(frozen=True)
class Image:
    path: Path

    def run(self, stdin: str | bytes = b"", timeout: int = 60) -> Result:
        return kage("run", self.path, "--timeout", str(timeout), stdin=stdin)

    @functools.cached_property
    def symbols(self) -> dict[str, int]:
        listing = subprocess.check_output(["arm-none-eabi-nm", self.path], text=True)
        return {name: int(at, 16) for at, name in re.findall(r"^(\w+) . (.+)$", listing, re.M)}


@dataclass(frozen=True)
class Project:
    path: Path

    @staticmethod
    def create(path: Path, *sources: Path, freertos: str = "11.2.0") -> Project:
        """A `kage new` project, with these files, or these folders' files, added to Core/Src."""
        kage("new", path, "--freertos", freertos).check()
        for source in sources:
            for file in source.iterdir() if source.is_dir() else [source]:
                shutil.copy(file, path / "Core" / "Src")
        return Project(path)

    def write(self, name: str, text: str) -> None:
        (self.path / name).write_text(text, encoding="utf-8")

    def configure(self, **macros: object) -> None:
        """Sets macros of FreeRTOSConfig.h."""
        header = self.path / "Core" / "Inc" / "FreeRTOSConfig.h"
        text = header.read_text()
        for name, value in macros.items():
            text = re.sub(rf"^#define {name}\b(.*\\\n)*.*\n", "", text, flags=re.MULTILINE)
            text = text.replace("#define vPortSVC", f"#define {name} {value}\n#define vPortSVC")
        header.write_text(text)

    def enable(self, **settings: object) -> None:
        """Enables Kage, then adds settings to Kage/kage.properties, whose last word counts."""
        kage("enable", self.path).check()
        with (self.path / "Kage" / "kage.properties").open("a") as file:
            file.writelines(f"{key}={value}\n" for key, value in settings.items())

    def try_build(self, protected: bool = True, compiler: str = "gcc", level: str = "2") -> Result:
        if protected and not (self.path / "Kage").exists():
            self.enable()
        configuration = ["--config", "Kage-Debug" if protected else "Debug"]
        return kage("build", self.path, *configuration, "--compiler", compiler, f"-O{level}")

    def build(self, protected: bool = True, compiler: str = "gcc", level: str = "2") -> Image:
        """The image is a copy, which a build with another compiler or level leaves alone."""
        output = self.try_build(protected, compiler, level).check().output
        built = Path(output.splitlines()[-1].removeprefix("Built "))
        return Image(Path(shutil.copy(built, built.with_name(f"{compiler}-O{level}.elf"))))
