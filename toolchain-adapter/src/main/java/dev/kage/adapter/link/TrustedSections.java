package dev.kage.adapter.link;

import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.program.Input;

/** The names by which the linker script places trusted code and protected data. */
final class TrustedSections {
  static final String GATE = ".kage.gate.";
  static final String KERNEL_GATE = ".kage.gate.kernel.";
  static final String TRAMPOLINE = ".kage.text.trampoline";

  private static final String PREFIX = ".kage.";

  private TrustedSections() {}

  /** Goes by what a section holds, so that none escapes protection through a name of its own. */
  static void rename(Input input) {
    placeCommons(input);
    for (Section section : input.object().sections) {
      if (!section.has(Section.ALLOC) || section.name.startsWith(PREFIX)) {
        continue;
      }
      if (section.has(Section.EXECUTE)) {
        section.name = renamed("text", section.name);
      } else if (section.type == Section.NOBITS) {
        section.name = renamed("bss", section.name);
      } else if (section.type == Section.PROGBITS) {
        // Constants too: a project's script may send its own to RAM or to external memory.
        section.name = renamed(section.has(Section.WRITE) ? "data" : "rodata", section.name);
      }
    }
  }

  static boolean isReserved(Section section) {
    return section.name.startsWith(PREFIX);
  }

  /** The underscore keeps a function that is called "trampoline" from becoming one. */
  private static String renamed(String kind, String name) {
    return PREFIX + kind + "._" + name.replaceFirst("^\\.(" + kind + "\\.?)?", "");
  }

  private static void placeCommons(Input input) {
    ElfObject object = input.object();
    for (Symbol symbol : object.symbols) {
      if (symbol.reservedIndex == Symbol.COMMON) {
        int flags = Section.ALLOC | Section.WRITE;
        symbol.section = new Section(".bss", Section.NOBITS, flags, symbol.value, new byte[0]);
        symbol.section.reserved = symbol.size;
        symbol.value = 0;
        input.live().add(object.add(symbol.section));
      }
    }
  }
}
