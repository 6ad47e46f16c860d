package dev.kage.adapter.debug;

import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.layout.OffsetMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The debug sections of one object. They refer to each other, so they change together. */
final class DebugSections {
  private final ElfObject object;
  private final Map<Section, OffsetMap> moved;
  private final Map<Section, DebugSection> sections = new LinkedHashMap<>();

  DebugSections(ElfObject object, Map<Section, OffsetMap> moved) {
    this.object = object;
    this.moved = moved;
    for (Section section : object.sections) {
      if (section.name.startsWith(".debug_") && !section.has(Section.ALLOC)) {
        sections.put(section, new DebugSection(section, this));
      }
    }
  }

  /** A cursor over each unit in the sections of this name. */
  List<Cursor> units(String name) {
    List<Cursor> units = new ArrayList<>();
    for (DebugSection section : sections.values()) {
      if (section.name().equals(name)) {
        for (Cursor in = section.from(0); in.hasMore(); ) {
          units.add(in.unit());
        }
      }
    }
    return units;
  }

  /** Null unless the section is a debug section. */
  DebugSection of(Section section) {
    return sections.get(section);
  }

  /** Null unless the section is code that moves. */
  OffsetMap mapOf(Section section) {
    return section == null ? null : moved.get(section);
  }

  void commit() {
    for (DebugSection section : sections.values()) {
      section.settle();
    }
    for (DebugSection section : sections.values()) {
      section.commit();
    }
    for (Symbol symbol : object.symbols) {
      DebugSection home = of(symbol.section);
      if (home != null) {
        symbol.value = home.splices.moved(symbol.value);
      }
    }
  }
}
