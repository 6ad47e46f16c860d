package dev.kage.adapter.program;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Map;

/** The places in code that the relocations of live sections branch to or take the address of. */
public final class References {
  /** The C library's start-up code, which Arm's own reset handlers end in. */
  private static final String LIBRARY_START = "_start";

  private final Map<Section, BitSet> called = new IdentityHashMap<>();
  private final Map<Section, BitSet> taken = new IdentityHashMap<>();
  private final Map<Section, BitSet> startUp = new IdentityHashMap<>();

  public References(Program program) {
    for (Input input : program.inputs()) {
      for (Symbol symbol : input.object().symbols) {
        if (symbol.name.equals(LIBRARY_START) && symbol.section != null) {
          mark(startUp, new Place(symbol.section, symbol.value & ~1));
        }
      }
      for (Section section : input.live()) {
        for (Relocation relocation : section.relocations) {
          add(section, relocation, program.codeTarget(section, relocation));
        }
      }
    }
  }

  private void add(Section from, Relocation relocation, Place target) {
    if (target == null || target.offset() < 0 || target.offset() > target.section().size()) {
      return;
    }
    boolean vector = from.name.equals(Program.VECTOR_TABLE);
    if (vector && relocation.offset() == 4) {
      mark(startUp, target);
    }
    if (vector || Addends.isBranch(relocation)) {
      mark(called, target);
    } else if (Addends.isAddress(relocation) || isPersonality(from, relocation)) {
      mark(taken, target);
    }
  }

  /** The unwinder makes a pointer of it. */
  private static boolean isPersonality(Section from, Relocation relocation) {
    return relocation.type() == Relocation.PREL31 && from.type != Section.ARM_EXIDX;
  }

  private static void mark(Map<Section, BitSet> places, Place place) {
    places.computeIfAbsent(place.section(), s -> new BitSet()).set(place.offset());
  }

  /** The offsets that direct branches and vectors lead to. */
  public BitSet called(Section section) {
    return (BitSet) called.getOrDefault(section, new BitSet()).clone();
  }

  public BitSet taken(Section section) {
    return (BitSet) taken.getOrDefault(section, new BitSet()).clone();
  }

  /** The offsets of the functions that may load SP: the reset handler, and the C library's. */
  public BitSet startUp(Section section) {
    return startUp.getOrDefault(section, new BitSet());
  }
}
