"""What a hardened image says about itself, in its manifest and its symbols. Rules check it."""

from __future__ import annotations

import json
import struct
from dataclasses import dataclass
from typing import Any

from .errors import UnusableInputError
from .image import Image
from .plan import Plan, read_plan
from .protection import Protection, bounds, read_protection
from .ranges import Range
from .unwind import Unwind, read_unwinds

MANIFEST_VERSION = 1

# The gates that hardened code relies on. They are in docs/hardened-code.md.
MEDIATE = "__kage_mediate"
STACK_CHECK = "__kage_stack_check"
STACK_MOVE = "__kage_stack_move"
FAILURES = ("__kage_bad_call", "__kage_bad_jump")
ROUTINES = (MEDIATE, STACK_CHECK, STACK_MOVE, *FAILURES)
UNWIND = "__kage_unwind"
STOP = "kage_stop"  # moves to the main stack, where it finds room for the report

# The core's entries, where vectors lead.
RESET = "kage_reset"
FAULT = "kage_fault"
SWITCH = "kage_switch"
DISPATCHER = "kage_dispatch"
TRUSTED_DISPATCHER = "kage_dispatch_trusted"


@dataclass(frozen=True)
class Claims:
    protection: Protection
    label: int
    trusted_code: Range
    frozen: list[Range]  # the flash that the core refuses to program or erase
    vectors: Range
    handlers: Range
    mpu_table: Range
    frames: Range
    unwinds: dict[int, list[Unwind]]
    gates: dict[int, str]
    kernel_gates: frozenset[int]
    trampolines: frozenset[int]
    kernel_functions: frozenset[str]

    @property
    def plan(self) -> Plan:
        return self.protection.plan


def read_claims(image: Image, manifest: bytes) -> Claims:
    try:
        return _read(image, json.loads(manifest.rstrip(b"\0")))
    except KeyError as error:
        raise UnusableInputError(
            f"the manifest or the symbol table lacks {error}; run `kage sync` and link again"
        ) from error
    except (TypeError, ValueError, OverflowError, RecursionError, struct.error) as error:
        raise UnusableInputError("the Kage manifest is damaged; link the image again") from error


def _read(image: Image, manifest: Any) -> Claims:
    if manifest["version"] != MANIFEST_VERSION:
        raise UnusableInputError(
            f"the manifest is not version {MANIFEST_VERSION}; use the Kage that linked the image"
        )
    values = image.values

    def table(symbol: str, name: str) -> Range:
        return Range(values[symbol], values[f"{symbol}_end"], name)

    def addresses(key: str) -> dict[int, str]:
        # The linker drops the gates that nothing calls.
        return {values[name] & ~1: name for name in manifest[key] if name in values}

    mpu_table = table("__kage_mpu_table", "the MPU table")
    words = image.words(mpu_table)
    rows = list(zip(words[::2], words[1::2]))
    frames = table("__kage_frames", "the table of frames")
    plan = read_plan(manifest["plan"])
    whole = Range(values["__kage_vectors"], values["__kage_image_end"])
    return Claims(
        protection=read_protection(plan, rows, values),
        label=int(manifest["label"]) & 0xFFFFFFFF,
        trusted_code=bounds(values, "text", "trusted code"),
        frozen=[whole.clip(flash) for flash in plan.flash],
        vectors=table("__kage_vectors", "the vector table"),
        handlers=table("__kage_handlers", "the handler table"),
        mpu_table=mpu_table,
        frames=frames,
        unwinds=read_unwinds(image, frames),
        gates={**addresses("gates"), **addresses("kernelGates")},
        kernel_gates=frozenset(addresses("kernelGates")),
        trampolines=frozenset(addresses("trampolines")),
        kernel_functions=frozenset(manifest["kernelFunctions"]),
    )
