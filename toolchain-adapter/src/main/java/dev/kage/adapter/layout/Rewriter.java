package dev.kage.adapter.layout;

import dev.kage.adapter.debug.DebugInfo;
import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.program.Addends;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts new layouts into their object, and moves all that pointed into the old ones. */
public final class Rewriter {
  private Rewriter() {}

  public static void apply(ElfObject object, List<Layout> layouts) {
    Map<Section, Layout> moved = new HashMap<>();
    for (Layout layout : layouts) {
      moved.put(layout.section, layout);
    }
    DebugInfo.remap(object, Collections.unmodifiableMap(moved));
    ExceptionTables.remap(object, moved);
    for (Layout layout : layouts) {
      layout.section.data = layout.output.bytes.array();
      layout.section.alignment = layout.alignment;
      layout.section.relocations.clear();
      layout.section.relocations.addAll(layout.output.relocations);
    }
    for (Section section : object.sections) {
      if (section.has(Section.ALLOC)) {
        for (Relocation relocation : section.relocations) {
          moveAddend(section, relocation, moved.get(relocation.symbol().section));
        }
      }
    }
    for (Symbol symbol : object.symbols) {
      move(symbol, moved.get(symbol.section));
    }
    for (Layout layout : layouts) {
      if (!layout.patches.frames.isEmpty()) {
        object.add(Frame.table(layout.patches.frames, layout));
      }
      object.symbols.addAll(layout.output.symbols);
    }
  }

  private static void moveAddend(Section section, Relocation relocation, Layout target) {
    if (target == null || relocation.type() == Relocation.NONE) {
      return;
    }
    Symbol symbol = relocation.symbol();
    int addend = Addends.get(section, relocation);
    if (symbol.type == Symbol.SECTION) {
      Addends.set(section, relocation, target.pointer(addend));
    } else if (addend != 0) {
      int origin = target.pointer(symbol.offset());
      Addends.set(section, relocation, target.pointer(symbol.offset() + addend) - origin);
    }
  }

  private static void move(Symbol symbol, Layout layout) {
    if (layout == null || symbol.type == Symbol.SECTION) {
      return;
    }
    if (symbol.mapping() != 0) {
      // The layout brings its own. Debug information may refer to this one, so it stays, unnamed.
      symbol.name = Symbol.UNNAMED;
    }
    int end = symbol.offset() + symbol.size;
    symbol.value = layout.pointer(symbol.value);
    symbol.size = symbol.size == 0 ? 0 : layout.end(end) - symbol.offset();
  }
}
