"""The cycle model, on sequences whose cost Arm's manual gives, and on a trace from QEMU."""

from __future__ import annotations

import subprocess
from pathlib import Path

import pytest

from bench import emulator, model, trace
from bench.instruction import decode
from bench.model import CENTRAL, PESSIMISTIC, Setting, Step
from kage_scanner.image import load_image

AS = ["arm-none-eabi-as", "-mcpu=cortex-m4", "-mfpu=fpv4-sp-d16", "-mthumb"]


def link(folder: Path, source: str) -> Path:
    subprocess.run(AS, input=f".syntax unified\n{source}\n", text=True, cwd=folder, check=True)
    command = ["arm-none-eabi-ld", f"-Ttext={trace.FLASH:x}", "-e0", "a.out", "-o", "a.elf"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "a.elf"


def cost(folder: Path, source: str, setting: Setting = CENTRAL) -> int:
    """Every instruction runs, and every branch is taken."""
    code = load_image(link(folder, source)).read(trace.FLASH, 256)
    previous, total = None, 0
    for _ in source.split(";"):
        step = Step(decode(code[:4]), accessed_memory=True)
        total += model.cycles(previous, step, step.instruction.branches, setting)
        previous, code = step, code[step.instruction.size :]
    return total


@pytest.mark.parametrize(
    ("source", "cycles"),
    [
        ("adds r0, r1; mla r0, r1, r2, r3; umull r0, r1, r2, r3; clz r0, r1", 4),
        ("ldr r0, [r1]; ldr r1, [r2]", 3),
        ("ldr r0, [r1, r2]; str r0, [r3, #20]", 3),
        ("ldr r0, [r1, r2]; str r1, [r3, r2]", 3),
        ("ldr r0, [r1, r5]; ldr r1, [r2]; ldr r2, [r3, #4]", 4),
        ("ldr r0, [r1]; ldr r2, [r0]", 4),
        ("str r0, [r1, r2]; ldr r3, [r4]", 4),
        ("str r0, [r1], #4; strb r0, [r1, #1]", 2),
        ("adds r1, #4; ldr r0, [r1]", 4),
        ("ldr r0, [r1]; ldrd r2, r3, [r4]; ldr r5, [r6]", 7),
        ("push {r4-r7, lr}; ldm r0!, {r1-r3}", 10),
        ("pop {r4, pc}", 5),
        ("ldr pc, [r0]", 4),
        ("bx lr", 3),
        ("bls .", 3),
        ("bic r0, r1, #1", 1),
        ("cmp r0, #1; it eq; moveq r0, #2", 2),
        ("cmp.w r0, #1; it eq; moveq r0, #2", 3),
        ("ldrex r0, [r1]; strex r2, r0, [r1]", 4),
        ("vpush {d8-d9}; vldr s0, [r0]; vldr d1, [r0]", 10),
        ("vmul.f32 s0, s1, s2; vadd.f32 s3, s0, s0", 3),
        ("vfma.f32 s0, s1, s2; vdiv.f32 s3, s4, s5", 17),
        ("vmov.f32 s0, s1; vmov sb, s0", 3),
    ],
)
def test_the_manuals_figures(source: str, cycles: int, tmp_path: Path) -> None:
    assert cost(tmp_path, source) == cycles


def test_the_pessimistic_setting(tmp_path: Path) -> None:
    source = "strt r0, [r1]; mrs r0, psp; bx lr"
    assert (cost(tmp_path, source), cost(tmp_path, source, PESSIMISTIC)) == (5, 8)


PROGRAM = """
    .word 0x20001000, reset
    .fill 9, 4, 0
    .word handler
    .thumb_func
reset:
    bl bench_now
    movs r0, #3
1:  subs r0, #1
    bne 1b
    it ne
    popne {r0-r7}
    cpsid i
    nop
    cpsie i
    svc 0
    bl bench_now
    ldr r2, =0x40021060     @ USART1's clock, its transmitter, and the report
    mov r0, #1 << 14
    str r0, [r2]
    ldr r2, =0x40013800
    movs r0, #9
    str r0, [r2]
    adr r1, report
2:  ldrb r0, [r1], #1
    cbz r0, 3f
    str r0, [r2, #0x28]
    b 2b
3:  movs r0, #0x18
    ldr r1, =0x20026
    bkpt 0xab
    .thumb_func
handler:
    bx lr
    .thumb_func
bench_now:
    bx lr
    .balign 4
report:
    .asciz "bench case 0\\nfinished\\n"
"""


def test_a_trace_from_qemu(tmp_path: Path) -> None:
    image = load_image(link(tmp_path, PROGRAM))
    (span,) = emulator.run(image).cases["case"]
    scale = trace.Scale(image)
    assert [cycles for _, cycles in scale.steps(span)] == [
        *(3, 1),
        *(1, 3, 1, 3, 1, 1),  # the loop
        *(0, 1),  # a folded IT, and a skipped POP
        *(1, 1, 1),
        *(1 + model.EXCEPTION_ENTRY, 1 + model.EXCEPTION_RETURN, 3),
    ]
    assert scale.longest_masked(span, trace.ALL_MASKED) == 2
    assert sum(cost.instructions for cost in scale.profile(span).values()) == 16
