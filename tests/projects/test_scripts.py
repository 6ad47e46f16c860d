"""The linker itself works out the executable region, so only a link can show that it is right."""

from __future__ import annotations

from pathlib import Path

from plans import link, plan_each, skeleton, stub

K = 1024
FLASH = 0x08000000
RAM = (0x20000000, 128 * K)


def test_the_executable_region_holds_the_code_and_no_bootloader(tmp_path: Path) -> None:
    projects = {
        offset: skeleton(
            tmp_path / hex(offset), "STM32F407VG", (FLASH + offset, 1024 * K - offset), RAM
        )
        for offset in (0, 0x800, 0x4000, 0xC000, 0x20200, 0x80000)
    }
    plan_each(list(projects.values()))
    for size in (200, 15 * K, 16 * K - 770, 16 * K - 766, 100 * K, 300 * K):
        code = stub(tmp_path / "stub.o", size)
        for offset, project in projects.items():
            image = link(project, code)
            start, end = (image.symbols[f"__kage_code_{edge}"] for edge in ("start", "end"))
            assert image.findings == []
            assert image.sections[".isr_vector"] == FLASH + offset
            assert FLASH + offset <= start <= image.sections[".text"]
            assert image.symbols["__kage_text_end"] <= end <= image.symbols["__kage_image_end"]
            if offset == 0:
                assert image.sections[".text"] == FLASH + 512
                assert end - start <= (size + K) * 5 // 4 + 128


def test_the_vectors_may_outgrow_their_padding(tmp_path: Path) -> None:
    project = skeleton(tmp_path / "app", "STM32F407VG", (FLASH, 1024 * K), RAM)
    script = project / "stock.ld"
    script.write_text(script.read_text().replace("vector))", "vector)) . = 0x190; /* end */"))
    plan_each([project])
    assert link(project, stub(tmp_path / "stub.o", K)).sections[".text"] == FLASH + 512


def test_sections_at_fixed_addresses_stay_there(tmp_path: Path) -> None:
    sections = """
        .shared 0x2001F000 (NOLOAD) : { . += 64; } >RAM
        .pinned 0x080E0000 : { KEEP(*(.pinned)) } >FLASH
    """
    project = skeleton(tmp_path / "app", "STM32F205RG", (FLASH, 1024 * K), RAM, sections)
    plan_each([project])
    image = link(project, stub(tmp_path / "stub.o", 20 * K))
    assert image.findings == []
    assert (image.sections[".shared"], image.sections[".pinned"]) == (0x2001F000, 0x080E0000)
    assert image.symbols["__kage_noinit_end"] <= image.sections[".data"]
    assert image.sections[".kage.fill"] < image.symbols["__kage_code_end"]
