"""Plans skeleton projects, links their scripts around a stub, and asks the scanner's MPU rules."""

from __future__ import annotations

import json
import struct
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile

from firmware import launcher
from kage_scanner.check_plan import check_plan

MAKEFILE = "TARGET = app\nBUILD_DIR = build\nOBJECTS = main.o\nLDSCRIPT = stock.ld\n"
SCRIPT = """
ENTRY(Reset_Handler)
_estack = ORIGIN(RAM) + LENGTH(RAM);
_Min_Heap_Size = {reserved[0]};
_Min_Stack_Size = {reserved[1]};
MEMORY {{
  FLASH (rx) : ORIGIN = {flash[0]:#x}, LENGTH = {flash[1]:#x}
  RAM (xrw) : ORIGIN = {ram[0]:#x}, LENGTH = {ram[1]:#x}
}}
SECTIONS {{
  .isr_vector : {{ KEEP(*(.isr_vector)) }} >FLASH
  .text : {{ *(.text*) }} >FLASH
  .rodata (READONLY) : {{ *(.rodata*) }} >FLASH
  .data : {{ *(.data*) }} >RAM AT> FLASH
  .bss : {{ *(.bss*) }} >RAM
  {sections}
}}
"""
STUB = """
.section .kage.vectors, "a"; .space 512
.section .isr_vector, "a"; .space 64
.section .kage.text, "ax"; .global kage_reset; kage_reset: .space 256
.section .kage.bss, "aw", %nobits; .space 512
.section .pinned, "a"; .word 1
.section .kage.fill, "a"; .word 0
.text; .space {code}
.section .rodata; .space 100
.data; .space 100
"""
Span = tuple[int, int]


@dataclass(frozen=True)
class Linked:
    symbols: dict[str, int]
    sections: dict[str, int]
    findings: list[str]


def skeleton(folder: Path, part: str, flash: Span, ram: Span, sections: str = "") -> Path:
    """As little as CubeMX makes: one task, a heap in proportion, and a few peripherals."""
    part, _, core = part.partition("-CM")
    names = ["FREERTOS", "DMA", "I2C1", "SPI1", "TIM2", "USART1"]
    size = ram[1] // 1024
    heap = 15360 if size >= 64 else 3072 if size >= 16 else 2048 if size > 8 else 1024
    words, reserved = (128, (0x200, 0x400)) if size > 8 else (64, (0, 0x200))
    lines = [
        f"Mcu.UserName={part}",
        f"FREERTOS.Tasks01=task,0,{words},StartTask,Default,NULL,Dynamic,NULL,NULL",
        f"FREERTOS.configMINIMAL_STACK_SIZE={words}",
        f"FREERTOS.configTOTAL_HEAP_SIZE={heap}",
        f"FREERTOS.configMAX_PRIORITIES={56 if size >= 32 else 7}",
        *(f"Mcu.IP{number}={name}" for number, name in enumerate(names)),
        *(["Mcu.Context0=CortexM7", "Mcu.Context1=CortexM4"] if core else []),
    ]
    project = folder / f"CM{core}" if core else folder
    project.mkdir(parents=True)
    (folder / "app.ioc").write_text("\n".join(lines))
    (project / "Makefile").write_text(MAKEFILE)
    if core:
        (project / "Kage").mkdir()
        (project / "Kage" / "kage.properties").write_text("acceptedRisks=second-core\n")
    script = SCRIPT.format(flash=flash, ram=ram, reserved=reserved, sections=sections)
    (project / "stock.ld").write_text(script)
    return project


def plan_each(projects: Sequence[Path]) -> None:
    driver = Path(__file__).with_name("PlanEach.java")
    jar = launcher().with_name("kage.jar")
    quick = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    subprocess.run(["java", *quick, "-cp", jar, driver, *projects], check=True)


def stub(file: Path, code: int) -> Path:
    subprocess.run(
        ["arm-none-eabi-as", "-o", file], input=STUB.format(code=code).encode(), check=True
    )
    return file


def link(project: Path, code: Path) -> Linked:
    image = project / "app.elf"
    command = ["arm-none-eabi-ld", "--defsym=__kage_hardened=1", "-T", project / "kage.ld"]
    subprocess.run([*command, code, "-o", image], check=True)
    with image.open("rb") as file:
        elf = ELFFile(file)
        symbols = {s.name: s["st_value"] for s in elf.get_section_by_name(".symtab").iter_symbols()}
        sections = {section.name: section["sh_addr"] for section in elf.iter_sections()}
        start, end = (
            symbols[name] - sections[".kage.tables"]
            for name in ("__kage_mpu_table", "__kage_mpu_table_end")
        )
        rows = struct.iter_unpack("<II", elf.get_section_by_name(".kage.tables").data()[start:end])
    plan = json.loads((project / "plan.json").read_text())
    findings = check_plan({"plan": plan, "table": list(rows), "symbols": symbols})
    return Linked(symbols, sections, [finding.message for finding in findings])
