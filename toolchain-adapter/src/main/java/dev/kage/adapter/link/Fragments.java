package dev.kage.adapter.link;

import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.program.Input;
import java.nio.ByteBuffer;
import java.util.List;

/** {@code _init} and {@code _fini} start in crti.o and end in crtn.o. This makes each whole. */
final class Fragments {
  private Fragments() {}

  static void join(List<Input> inputs) {
    join(inputs, ".init");
    join(inputs, ".fini");
  }

  private static void join(List<Input> inputs, String name) {
    Input owner = null;
    Section whole = null;
    for (Input input : inputs) {
      Section part = input.object().section(name).filter(input.live()::contains).orElse(null);
      if (part != null && whole == null) {
        owner = input;
        whole = part;
      } else if (part != null && part.relocations.isEmpty()) {
        for (Symbol symbol : input.object().symbols) {
          if (symbol.section == part && symbol.mapping() != 0) {
            int offset = whole.size() + symbol.value;
            owner.object().add(new Symbol(symbol.name, Symbol.LOCAL, Symbol.NOTYPE, whole, offset));
            symbol.name = Symbol.UNNAMED;
          }
        }
        var joined = ByteBuffer.allocate(whole.size() + part.size());
        whole.data = joined.put(whole.data).put(part.data).array();
        part.data = new byte[0];
      }
    }
  }
}
