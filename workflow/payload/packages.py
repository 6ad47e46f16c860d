"""Prints the folder of a package from packages.ini, fetching it first if need be.

Packages are cached for the user, so that all projects and checkouts share them. A folder appears
in the cache by one rename, so concurrent or interrupted fetches never leave part of one.
"""

from __future__ import annotations

import configparser
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("KAGE_CACHE") or Path.home() / ".cache" / "kage")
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
        run([*PIP, "download", "--no-deps", "--only-binary=:all:", pin["pip"]], folder)
    else:
        run([*MAVEN_COPY, f"-Dartifact={pin['mvn']}", f"-DoutputDirectory={folder}"], folder)
    return next(path for path in folder.iterdir() if path.is_file())


def fetch(pin: configparser.SectionProxy, folder: Path) -> Path:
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


def cached(name: str, digest: str, produce: Callable[[Path], Path]) -> Path:
    target = CACHE / "packages" / f"{name}-{digest[:12]}"
    if not target.exists():
        print(f"kage: fetching {name}", file=sys.stderr)
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            product = produce(Path(folder))
            if not target.exists():
                product.rename(target)
    return target


def package(name: str) -> Path:
    pins = configparser.ConfigParser()
    pins.read(HERE / "packages.ini", encoding="utf-8")
    if name not in pins:
        sys.exit(f"no package is pinned as {name}; choose from {', '.join(pins.sections())}")
    return cached(name, pins[name]["sha256"], lambda folder: fetch(pins[name], folder))


def scanner_libraries() -> Path:
    """Kept apart from the user's own Python packages, so that every machine gives one verdict."""
    requirements = HERE / "requirements.txt"

    def install(folder: Path) -> Path:
        run([*PIP, "install", "--only-binary=:all:", "-t", "site", "-r", str(requirements)], folder)
        return folder / "site"

    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    return cached("scanner-libraries", digest, install)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(package(argument))
