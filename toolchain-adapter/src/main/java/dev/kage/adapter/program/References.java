package dev.kage.adapter.program;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Map;

/** The places in code that the relocations of live sections branch to or take the address of. */
public final class References {
  private final Map<Section, BitSet> called = new IdentityHashMap<>();
  private final Map<Section, BitSet> taken = new IdentityHashMap<>();
  private Place reset;

  public References(Program program) {
    for (Input input : program.inputs()) {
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
      reset = target;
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

  /** The offset of the project's reset handler, or -1 if it is in another section. */
  public int resetHandler(Section section) {
    return reset != null && reset.section() == section ? reset.offset() : -1;
  }
}
