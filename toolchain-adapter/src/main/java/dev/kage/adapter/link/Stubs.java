package dev.kage.adapter.link;

import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.program.Addends;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.thumb.Branches;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Instruction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;

/** Untrusted functions that only jump to a gate. They can carry a label, which a gate can't. */
final class Stubs {
  final Input input;

  private final Set<String> gates = new HashSet<>();

  Stubs(int objectFlags) {
    input = new Input("kage-link.o", null, new ElfObject(objectFlags), new ArrayList<>());
  }

  /** The name of a gate's stub. */
  String of(String gate) {
    String name = "__kage_stub_" + gate;
    if (gates.add(gate)) {
      ElfObject object = input.object();
      int flags = Section.ALLOC | Section.EXECUTE;
      var code = object.add(new Section(".text." + name, Section.PROGBITS, flags, 4, new byte[4]));
      int jump = Branches.branch(Conditions.ALWAYS, true, -Addends.BRANCH_BIAS);
      Instruction.store(code.bytes(), 0, jump);
      code.relocations.add(new Relocation(0, Relocation.THM_JUMP24, object.global(gate)));
      object.add(new Symbol("$t", Symbol.LOCAL, Symbol.NOTYPE, code, 0));
      object.add(new Symbol(name, Symbol.GLOBAL, Symbol.FUNC, code, 1)).size = code.size();
      input.live().add(code);
    }
    return name;
  }
}
