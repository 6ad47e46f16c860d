package dev.kage.generator.project;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds RAM that the sources use by its address, so that no linker script shows it: an allocator
 * that is handed the CCM, lwIP's heap as CubeMX places it, or a flag for a bootloader.
 */
final class NamedAddresses {
  /** How the addresses of the STM32's banks of RAM begin. */
  private static final List<String> BANKS = List.of("0x100", "0x200", "0x240", "0x300", "0x380");

  private static final String CAST = "\\*\\s*+\\)[\\s(]*+(%s\\p{XDigit}{5})(?!\\p{XDigit})";
  private static final String MACRO =
      "#[ \\t]*define[ \\t]+\\w*(?:ADDR|BASE|POINTER|START)\\w*+[ \\t]"
          + "(.{0,40}%s\\p{XDigit}{5}.{0,80})";

  private NamedAddresses() {}

  static List<Long> in(OwnSources sources) {
    SortedSet<Long> addresses = new TreeSet<>();
    for (String bank : BANKS) {
      for (String form : List.of(CAST, MACRO)) {
        sources
            .find(bank, form.formatted(bank))
            .forEach(found -> sources.value(found.group(1)).ifPresent(addresses::add));
      }
    }
    return List.copyOf(addresses);
  }
}
