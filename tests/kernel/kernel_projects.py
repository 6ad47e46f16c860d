"""What the kernel's tests share."""

from __future__ import annotations

import shutil
from pathlib import Path

from firmware import Project, package

HERE = Path(__file__).parent
KERNEL = Path("Middlewares/Third_Party/FreeRTOS/Source")


def use_heap(project: Project, number: int, freertos: str = "11.2.0") -> None:
    heaps = project.path / KERNEL / "portable" / "MemMang"
    for old in heaps.iterdir():
        old.unlink()
    shutil.copy(package(f"freertos-{freertos}") / f"portable/MemMang/heap_{number}.c", heaps)
