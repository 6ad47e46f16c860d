"""Prints the place of each named package of packages.ini, fetching it first if need be."""

from __future__ import annotations

import configparser
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from cache import cached

HERE = Path(__file__).resolve().parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
MAVEN_COPY = ["mvn", "-q", "-B", "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"]


def run(command: list[str], folder: Path) -> None:
    program = shutil.which(command[0])
    if program is None:
        sys.exit(f"{command[0]} is needed to download a package, and is not on the PATH")
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, check=False)
    if done.returncode != 0:
        output = (done.stdout + done.stderr).decode(errors="replace").strip()
        sys.exit(f"`{' '.join(command)}` failed:\n{output}")


def download(pin: configparser.SectionProxy, folder: Path) -> Path:
    if "cargo" in pin:
        run(["cargo", "info", pin["cargo"]], folder)
        cargo_home = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")
        return next(cargo_home.glob(f"registry/cache/*/{pin['cargo'].replace('@', '-')}.crate"))
    if "pip" in pin:
        platform = ["--platform", pin["platform"]] if "platform" in pin else []
        run([*PIP, "download", "--no-deps", "--only-binary=:all:", *platform, pin["pip"]], folder)
    else:
        run([*MAVEN_COPY, f"-Dartifact={pin['mvn']}", f"-DoutputDirectory={folder}"], folder)
    return next(path for path in folder.iterdir() if path.is_file())


def fetch(pin: configparser.SectionProxy, folder: Path) -> Path:
    print(f"kage: fetching {pin.name}", file=sys.stderr)
    archive = download(pin, folder)
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    if digest != pin["sha256"]:
        sys.exit(f"{archive.name} has SHA-256 {digest}, not the pinned {pin['sha256']}")
    if "keep" not in pin:
        return archive
    prefix = pin["keep"] + "/"
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            wheel.extractall(folder, [n for n in wheel.namelist() if n.startswith(prefix)])
    else:
        with tarfile.open(archive) as tar:
            tar.extractall(folder, [member for member in tar if member.name.startswith(prefix)])
    return folder / pin["keep"]


def package(name: str) -> Path:
    pins = configparser.ConfigParser()
    pins.read(HERE / "packages.ini", encoding="utf-8")
    if name not in pins:
        sys.exit(f"no package is pinned as {name}; choose from {', '.join(pins.sections())}")
    return cached(name, pins[name]["sha256"], lambda folder: fetch(pins[name], folder))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(package(argument))
