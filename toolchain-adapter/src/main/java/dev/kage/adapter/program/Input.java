package dev.kage.adapter.program;

import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Section;
import java.util.List;

/**
 * One object of the link.
 *
 * @param file its path as the linker spells it; for a library's member, the library's
 * @param member null unless it comes from a library
 * @param live the allocated sections that the linker keeps
 */
public record Input(String file, String member, ElfObject object, List<Section> live) {
  public String name() {
    return member == null ? file : file + "(" + member + ")";
  }

  /** The name that its source most likely has, without folder or extensions. */
  public String stem() {
    return stem(member == null ? file : member);
  }

  public static String stem(String path) {
    String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    return name.replaceFirst("(?i)(\\.(c|cc|cpp|cxx|s|o|obj))+$", "");
  }
}
