package dev.kage.adapter.link;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.program.Addends;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Program;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Gives trusted code its own, unhardened copies of the routines that compilers call unasked. */
final class Clones {
  private static final String PREFIX = "__kage_trusted_";
  private static final Pattern ROUTINES =
      Pattern.compile("mem(cpy|move|set|cmp)|strlen|__aeabi_.*|__\\w+[sdt][if][234]");

  private final Program program;
  private final Resolution resolution;
  private final Split split;
  private final Map<Input, Input> copies = new IdentityHashMap<>();
  private final List<Input> added = new ArrayList<>();

  private Clones(Program program, Resolution resolution, Split split) {
    this.program = program;
    this.resolution = resolution;
    this.split = split;
  }

  /** Returns the copies, which the split now counts as trusted. */
  static List<Input> make(Program program, Resolution resolution, Split split) throws IOException {
    var clones = new Clones(program, resolution, split);
    for (Input input : program.inputs()) {
      if (split.isTrusted(input)) {
        clones.redirect(input, false);
      }
    }
    return clones.added;
  }

  /** What a routine itself calls is copied too, whatever its name. */
  private void redirect(Input caller, boolean isCopy) throws IOException {
    for (Section section : caller.live()) {
      for (Relocation relocation : section.relocations) {
        Symbol callee = relocation.symbol();
        if (Addends.isBranch(relocation) && !callee.isDefined()) {
          Input owner = program.owner(program.definition(callee).section);
          if (owner != null
              && owner.member() != null
              && (isCopy || ROUTINES.matcher(callee.name).matches())) {
            callee.name = PREFIX + program.definition(callee).name;
            copy(owner);
          }
        }
      }
    }
  }

  private void copy(Input member) throws IOException {
    if (copies.containsKey(member)) {
      return;
    }
    Input fresh = resolution.reread(member);
    var copy = new Input("kage-trusted-" + member.member(), null, fresh.object(), fresh.live());
    copies.put(member, copy);
    added.add(copy);
    split.trust(copy, member.name().replaceFirst(".*[/\\\\]", ""));
    for (Symbol symbol : copy.object().symbols) {
      if (symbol.binding != Symbol.LOCAL && symbol.isDefined()) {
        symbol.name = PREFIX + symbol.name;
      }
    }
    redirect(copy, true);
  }
}
