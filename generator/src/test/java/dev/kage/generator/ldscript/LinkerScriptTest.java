package dev.kage.generator.ldscript;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.generator.Refusal;
import dev.kage.generator.device.Range;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class LinkerScriptTest {
  private static final String SCRIPT =
      """
      ENTRY(Reset_Handler)
      _estack = ORIGIN(RAM) + LENGTH(RAM); /* before MEMORY { as ST has it */
      boot = 16K;
      MEMORY {
        RAM (xrw) : ORIGIN = 0x20000000, LENGTH = 128K - 0x100
        ROM (rx) : org = 0x8000000 + boot, len = 1M - boot,
      }
      REGION_ALIAS("CODE", ROM);
      SECTIONS {
        .isr_vector : { KEEP(*(.isr_vector)) } >CODE
        .text : { *(.text .text.*) } >CODE
        .ARM (READONLY) : { *(.ARM.exidx*) } >CODE
        _after = .;
        .data : { *(.data*) } >RAM AT> ROM
        .dma 0x2001C000 (NOLOAD) : { . = ABSOLUTE(0x2001D000); "a}b.o"(.dma) } >RAM
        /DISCARD/ : { libc.a ( * ) }
      }
      """;

  @Test
  void regionsSymbolsAndSections() {
    LinkerScript script = LinkerScript.parse("a.ld", "\uFEFF" + SCRIPT.replace("\n", "\r\n"));
    assertEquals(new Range("ROM", 0x8004000, 0xFC000), script.regionOf(script.holding(".text")));
    assertEquals(OptionalLong.of(0x2001FF00), script.value("_estack"));
    assertEquals(OptionalLong.empty(), script.value("_after"));
    assertEquals(List.of(0x2001C000L, 0x2001D000L), script.holding(".dma").fixedAddresses());
  }

  @Test
  void aPartitionKeepsTheUsersTextAndSymbolsInPlace() {
    LinkerScript script = LinkerScript.parse("a.ld", SCRIPT);
    List<Range> regions = List.of(new Range("RAM", 0x20000000, 0x1E000), script.regions().get(1));
    var parts = new Partition.Parts("", "", "BEFORE", "AFTER", "CONSTANTS", "FILL", "");
    String text = Partition.derive(script, regions, parts).replaceAll("\\s+", " ");
    for (String expected :
        List.of(
            "ENTRY(kage_reset) _estack = 0x2001E000;",
            "KEEP(*(.kage.vectors)) } >CODE BEFORE .text",
            ">CODE AFTER CONSTANTS .ARM (READONLY) : { *(.ARM.exidx*) } >CODE _after = .;",
            "\"a}b.o\"(.dma) } >RAM /DISCARD/ : { libc.a ( * ) } FILL }")) {
      assertTrue(text.contains(expected), expected + " is not in " + text);
    }
  }

  @Test
  void faultsAreNamedByLine() {
    assertRefused(SCRIPT.replace("16K", "DEFINED(x) ? 1 : 2"), "a.ld:6: Kage can't work out");
    assertRefused(SCRIPT.replace("128K", "4096M"), "a.ld:5: the region RAM lies outside");
    assertRefused(SCRIPT.replace("has it */", ""), "a.ld:2: this comment never ends");
    assertRefused(SCRIPT.replace("_after = .;", "_after;"), "a.ld:13:");
    assertRefused("SECTIONS " + "{".repeat(100_000), "a.ld:1: this { is never closed");
    assertRefused(" ".repeat(300_000), "larger than 256 KB");
  }

  private static void assertRefused(String text, String words) {
    String message =
        assertThrows(Refusal.class, () -> LinkerScript.parse("a.ld", text)).getMessage();
    assertTrue(message.contains(words), message);
  }
}
