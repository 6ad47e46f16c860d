package dev.kage.adapter.debug;

import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.layout.OffsetMap;
import java.util.Map;
import java.util.Optional;

/** Keeps an object's DWARF true when its code moves. */
public final class DebugInfo {
  /** A place in the source. The column is 0 where it is not known. */
  public record SourceLine(String file, int line, int column) {}

  private DebugInfo() {}

  /**
   * Rewrites the debug sections and their relocations. Call it while symbols and code sections are
   * still as they were read.
   */
  public static void remap(ElfObject object, Map<Section, OffsetMap> moved) {}

  /** The source of the code at an offset, in an object that has not been rewritten. */
  public static Optional<SourceLine> lineOf(ElfObject object, Section code, int offset) {
    return Optional.empty();
  }
}
