"""The user's cache, which all projects and checkouts share.

An entry appears by one rename, so concurrent or interrupted commands never leave part of one.
Every link runs this, so what only a miss needs is imported only then.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

FOLDER = Path(os.environ.get("KAGE_CACHE") or os.path.expanduser("~/.cache/kage")) / "packages"


def cached(name: str, digest: str, produce: Callable[[Path], Path]) -> Path:
    """`produce` makes the entry inside the scratch folder that it is given, and returns it."""
    target = FOLDER / f"{name}-{digest[:12]}"
    if not target.exists():
        import tempfile

        FOLDER.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
            product = produce(Path(scratch))
            try:
                product.rename(target)
            except OSError:
                if not target.exists():
                    raise
    return target


def unpacked(file: str) -> Path:
    def unpack(scratch: Path) -> Path:
        import zipfile

        with zipfile.ZipFile(file) as archive:
            archive.extractall(scratch / "site")
        return scratch / "site"

    path = Path(file)
    try:
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        return cached(path.stem + "-unpacked", digest, unpack)
    except OSError:
        # A container's user often has no home that she can write to.
        import atexit
        import shutil
        import tempfile

        scratch = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        return unpack(Path(scratch))
