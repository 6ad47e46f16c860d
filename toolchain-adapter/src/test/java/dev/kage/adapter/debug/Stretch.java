package dev.kage.adapter.debug;

import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.layout.OffsetMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A made-up rewrite: code grows fourfold, and each function gets a label before it. */
record Stretch(Set<Integer> functions, List<FrameNote> frameNotes) implements OffsetMap {
  static final int FACTOR = 4;

  static Map<Section, OffsetMap> of(ElfObject object, List<FrameNote> notes) {
    Map<Section, OffsetMap> maps = new HashMap<>();
    for (Section section : object.sections) {
      if (section.isCode()) {
        Set<Integer> functions = new HashSet<>();
        for (Symbol symbol : object.symbols) {
          if (symbol.section == section && symbol.type == Symbol.FUNC) {
            functions.add(symbol.offset());
          }
        }
        maps.put(section, new Stretch(functions, notes));
      }
    }
    return maps;
  }

  @Override
  public int start(int old) {
    return end(old) + (functions.contains(old) ? 4 : 0);
  }

  @Override
  public int end(int old) {
    return FACTOR * old;
  }

  @Override
  public int effect(int old) {
    return end(old) - 2;
  }
}
