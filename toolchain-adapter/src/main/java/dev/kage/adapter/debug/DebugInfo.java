package dev.kage.adapter.debug;

import dev.kage.adapter.debug.LineProgram.Step;
import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.layout.OffsetMap;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps an object's DWARF true when its code moves. Relocations alone would not do it: most places
 * in the code are given as distances, which the assembler has already worked out.
 */
public final class DebugInfo {
  /** A place in the source. The column is 0 where it is not known. */
  public record SourceLine(String file, int line, int column) {}

  private record Row(int offset, int file, int line, int column) {}

  private DebugInfo() {}

  /**
   * Rewrites the debug sections and their relocations. Call it while symbols and code sections are
   * still as they were read.
   */
  public static void remap(ElfObject object, Map<Section, OffsetMap> moved) {
    if (moved.isEmpty()) {
      return;
    }
    var sections = new DebugSections(object, moved);
    var lists = new RangeLists();
    for (Cursor unit : sections.units(".debug_info")) {
      Entries.remap(new Unit(unit), lists);
    }
    for (Cursor unit : sections.units(".debug_rnglists")) {
      RangeLists.keepIndex(unit);
    }
    for (Cursor unit : sections.units(".debug_loclists")) {
      RangeLists.keepIndex(unit);
    }
    for (Cursor unit : sections.units(".debug_aranges")) {
      AddressRanges.remap(unit);
    }
    for (Cursor unit : sections.units(".debug_line")) {
      LineRows.remap(new LineProgram(unit));
    }
    for (Cursor entry : sections.units(".debug_frame")) {
      Frames.remap(entry);
    }
    sections.commit();
  }

  /** The source of the code at an offset, in an object that has not been rewritten. */
  public static Optional<SourceLine> lineOf(ElfObject object, Section code, int offset) {
    var sections = new DebugSections(object, Map.of());
    for (Cursor unit : sections.units(".debug_line")) {
      var program = new LineProgram(unit);
      Row row = rowAt(program, code, offset);
      if (row != null) {
        String file = new SourceFiles(program, sections).path(row.file);
        return Optional.of(new SourceLine(file, row.line, row.column));
      }
    }
    return Optional.empty();
  }

  /** Code that the compiler gives to line 0, which is no line, goes to the line before it. */
  private static Row rowAt(LineProgram program, Section code, int offset) {
    Row last = null;
    while (program.in.hasMore()) {
      Step step = program.step();
      if (!step.addsRow() || program.base == null || program.base.target != code) {
        continue;
      }
      if (last != null && last.offset <= offset && offset < program.offset) {
        return last;
      }
      if (step == Step.END_SEQUENCE) {
        last = null;
      } else if (program.line != 0) {
        last = new Row(program.offset, program.file, program.line, program.column);
      }
    }
    return null;
  }
}
