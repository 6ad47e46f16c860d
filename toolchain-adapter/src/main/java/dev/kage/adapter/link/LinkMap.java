package dev.kage.adapter.link;

import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What a link map says was taken from libraries, and which input sections were discarded. */
final class LinkMap {
  private final Map<String, Map<String, Integer>> counts = new HashMap<>();
  private final boolean optimised;
  private final String inclusions;

  /** Returns nothing if the linker stopped before it wrote the map. */
  static Optional<LinkMap> read(Path map) throws IOException {
    String text = new String(Files.readAllBytes(map), LinkCommand.NATIVE);
    int end = text.indexOf("\nMemory Configuration");
    return end < 0 ? Optional.empty() : Optional.of(new LinkMap(text, end));
  }

  /** An entry is a name, an address, a size and a file; a long name has a line to itself. */
  private LinkMap(String text, int end) {
    optimised = text.contains(".ltrans");
    int heading = text.lastIndexOf("Discarded input sections", end);
    inclusions = text.substring(0, heading < 0 ? end : heading);
    String name = "";
    for (String line : text.substring(heading < 0 ? end : heading, end).lines().toList()) {
      int address = line.indexOf(" 0x");
      String first = (address < 0 ? line : line.substring(0, address)).strip();
      name = first.isEmpty() ? name : first;
      int size = line.indexOf(" 0x", address + 1) + 3;
      int file = line.indexOf(' ', size) + 1;
      if (address >= 0 && size > address + 3 && file > 0) {
        counts
            .computeIfAbsent(line.substring(file), f -> new HashMap<>())
            .merge(name + line.substring(size - 1, file - 1), 1, Integer::sum);
      }
    }
  }

  boolean sawOptimiser() {
    return optimised;
  }

  /** Whether a library's member was taken, which its name doesn't tell if others share it. */
  boolean took(String name, ElfObject member) {
    Set<String> reasons = new HashSet<>(Set.of("--whole-archive"));
    for (Symbol symbol : member.symbols) {
      if (symbol.binding != Symbol.LOCAL && symbol.isDefined()) {
        reasons.add(symbol.name);
      }
    }
    return Pattern.compile("(?m)^" + Pattern.quote(name) + "\\s+.*\\((.+)\\)$")
        .matcher(inclusions)
        .results()
        .anyMatch(inclusion -> reasons.contains(inclusion.group(1)));
  }

  /** The allocated sections that stay. Ones that the map can't tell apart stay if any does. */
  Set<Section> survivors(String file, List<Section> sections) {
    Map<String, Integer> left = new HashMap<>(counts.getOrDefault(file, Map.of()));
    Set<Section> live = new HashSet<>();
    for (Section section : sections) {
      if (section.has(Section.ALLOC)) {
        left.merge(key(section), -1, Integer::sum);
        live.add(section);
      }
    }
    live.removeIf(section -> left.get(key(section)) >= 0);
    return live;
  }

  private static String key(Section section) {
    return section.name + "x" + Integer.toHexString(section.size());
  }
}
