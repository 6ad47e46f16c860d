package dev.kage.adapter.program;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The objects of a link, with their symbols bound as the linker binds them. */
public final class Program {
  /** The section that holds a project's own vector table. */
  public static final String VECTOR_TABLE = ".isr_vector";

  private final List<Input> inputs;
  private final Map<String, String> aliases;
  private final Map<String, Symbol> definitions = new HashMap<>();
  private final Map<Section, Input> owners = new IdentityHashMap<>();
  private final Map<Section, List<Symbol>> symbols = new IdentityHashMap<>();

  /** The aliases are names that the link command redirects, as {@code --wrap} does. */
  public Program(List<Input> inputs, Map<String, String> aliases) {
    this.inputs = inputs;
    this.aliases = aliases;
    for (Input input : inputs) {
      for (Section section : input.object().sections) {
        if (section.has(Section.ALLOC)) {
          owners.put(section, input);
          symbols.put(section, new ArrayList<>());
        }
      }
      for (Symbol symbol : input.object().symbols) {
        if (symbols.containsKey(symbol.section) && symbol.type != Symbol.SECTION) {
          symbols.get(symbol.section).add(symbol);
        }
        if (symbol.binding != Symbol.LOCAL && symbol.isDefined()) {
          Symbol first = definitions.get(symbol.name);
          if (first == null || first.binding == Symbol.WEAK && symbol.binding == Symbol.GLOBAL) {
            definitions.put(symbol.name, symbol);
          }
        }
      }
    }
  }

  public List<Input> inputs() {
    return inputs;
  }

  public Input owner(Section section) {
    return owners.get(section);
  }

  public List<Symbol> symbolsIn(Section section) {
    return symbols.get(section);
  }

  /** What a symbol binds to; itself, if no object defines it. */
  public Symbol definition(Symbol symbol) {
    if (symbol.binding == Symbol.LOCAL) {
      return symbol;
    }
    String name = symbol.isDefined() ? symbol.name : aliases.getOrDefault(symbol.name, symbol.name);
    return definitions.getOrDefault(name, symbol);
  }

  /** The code that a relocation points at, without the Thumb bit; null if it isn't code. */
  public Place codeTarget(Section section, Relocation relocation) {
    Symbol symbol = definition(relocation.symbol());
    if (symbol.section == null || !symbol.section.isCode()) {
      return null;
    }
    return new Place(symbol.section, symbol.offset() + Addends.get(section, relocation) & ~1);
  }

  /** The function that holds a place, or else the last symbol before it; null if there is none. */
  public Symbol symbolAt(Place place) {
    Symbol best = null;
    for (Symbol symbol : symbolsIn(place.section())) {
      if (symbol.mapping() == 0
          && symbol.offset() <= place.offset()
          && (best == null || rank(symbol) > rank(best))) {
        best = symbol;
      }
    }
    return best;
  }

  private static long rank(Symbol symbol) {
    return (symbol.type == Symbol.FUNC ? 1L << 32 : 0) + symbol.offset();
  }
}
