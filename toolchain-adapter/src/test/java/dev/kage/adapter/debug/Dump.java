package dev.kage.adapter.debug;

import dev.kage.adapter.Tools;
import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.ElfWriter;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.layout.OffsetMap;
import dev.kage.adapter.layout.OffsetMap.FrameNote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What LLVM's reader finds in an object's DWARF, once GNU ld has linked it at {@link #BASE}. */
record Dump(Path image, Set<Integer> functions) {
  static final int BASE = 0x08000000;

  static Dump original(Path file) throws IOException {
    return link(Tools.read(file), 1, file.resolveSibling("original.elf"));
  }

  static Dump stretched(Path file, FrameNote... notes) throws IOException {
    ElfObject object = Tools.read(file);
    Map<Section, OffsetMap> maps = Stretch.of(object, List.of(notes));
    DebugInfo.remap(object, maps);
    for (Symbol symbol : object.symbols) {
      if (symbol.type != Symbol.SECTION && maps.containsKey(symbol.section)) {
        symbol.value += maps.get(symbol.section).start(symbol.offset()) - symbol.offset();
      }
    }
    return link(object, Stretch.FACTOR, file.resolveSibling("stretched.elf"));
  }

  /** Blanks the code and packs it without gaps, so that whole images differ by the factor. */
  private static Dump link(ElfObject object, int factor, Path image) throws IOException {
    Set<Integer> functions = new TreeSet<>();
    int placed = 0;
    for (Section section : object.sections) {
      if (section.has(Section.ALLOC)) {
        section.relocations.clear();
      }
      if (section.isCode()) {
        for (Symbol symbol : object.symbols) {
          if (symbol.section == section && symbol.type == Symbol.FUNC) {
            functions.add(placed + symbol.offset());
          }
        }
        section.name = ".text";
        section.alignment = 4;
        section.data = new byte[factor * (section.size() + 4 & ~3)];
        placed += section.size();
      }
    }
    Path input = Files.write(image.resolveSibling("input.o"), ElfWriter.write(object));

    Tools.run("arm-none-eabi-ld -T image.ld --unresolved-symbols=ignore-all -o", image, input);
    return new Dump(image, functions);
  }

  /** Entries with their ranges and locations, line rows and address ranges. */
  List<String> places() throws IOException {
    List<String> lines = new ArrayList<>();
    for (String line : dump("--debug-info --debug-line --debug-aranges")) {
      if (line.contains("DW_") || line.matches(" *\\[?0x0*8[0-9a-f]{6}\\b.*") || isProblem(line)) {
        // Offsets into debug sections differ, and what they lead to is printed beside them.
        lines.add(line.replaceAll("0x(?!0*8[0-9a-f]{6}\\b)[0-9a-f]{8}\\b", "@"));
      }
    }
    return lines;
  }

  /** Each function's bounds, and the rows of its unwind table that change something. */
  List<String> frames() throws IOException {
    List<String> lines = new ArrayList<>();
    String last = "";
    for (String line : Tools.run("arm-none-eabi-readelf -wF", image).split("\n")) {
      if (line.contains(" FDE ")) {
        lines.add(line.substring(line.indexOf("pc=")));
        last = "r13+0";
      } else if (line.startsWith("08") || isProblem(line)) {
        String rules = line.substring(9).replaceAll(" +", " ").strip();
        if (!rules.replace(" u", "").equals(last)) {
          lines.add(line.substring(0, 9) + rules);
        }
        last = rules.replace(" u", "");
      }
    }
    return lines;
  }

  private static boolean isProblem(String line) {
    return line.matches("(?i).*(error|warning): .*");
  }

  private String[] dump(String options) throws IOException {
    return Tools.run("llvm-dwarfdump-19 " + options, image).split("\n");
  }
}
