package dev.kage.adapter.elf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A relocatable Arm object, editable in place. Symbol, string and relocation tables are not among
 * its sections: {@link ElfWriter} derives them.
 */
public final class ElfObject {
  /** The header's ABI flags. */
  public final int flags;

  public final List<Section> sections = new ArrayList<>();

  /** Every symbol, the null symbol first. */
  public final List<Symbol> symbols = new ArrayList<>();

  public ElfObject(int flags) {
    this.flags = flags;
    symbols.add(new Symbol("", Symbol.LOCAL, Symbol.NOTYPE, null, 0));
  }

  public Optional<Section> section(String name) {
    for (Section section : sections) {
      if (section.name.equals(name)) {
        return Optional.of(section);
      }
    }
    return Optional.empty();
  }

  public Section add(Section section) {
    sections.add(section);
    return section;
  }

  public Symbol add(Symbol symbol) {
    symbols.add(symbol);
    return symbol;
  }

  /** The global symbol of this name, which is added as undefined if the object has none. */
  public Symbol global(String name) {
    for (Symbol symbol : symbols) {
      if (symbol.binding != Symbol.LOCAL && symbol.name.equals(name)) {
        return symbol;
      }
    }
    return add(new Symbol(name, Symbol.GLOBAL, Symbol.NOTYPE, null, 0));
  }
}
