package dev.kage.adapter.layout;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.program.Place;
import dev.kage.adapter.program.Refusal;
import dev.kage.adapter.thumb.Instruction;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** The bytes, relocations and new symbols of a rewritten section. */
final class Output {
  final ByteBuffer bytes;
  final List<Relocation> relocations = new ArrayList<>();
  final List<Symbol> symbols = new ArrayList<>();

  private final Section section;
  private String mapping = "";

  Output(Section section, int size) {
    this.section = section;
    bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  void instruction(int bits) {
    map("$t");
    Instruction.store(bytes, bytes.position(), bits);
    bytes.position(bytes.position() + Instruction.size(bits));
  }

  void data(byte[] data) {
    if (data.length > 0) {
      map("$d");
      bytes.put(data);
    }
  }

  void relocate(Relocation relocation) {
    relocations.add(relocation);
  }

  /** A new local symbol, for a relocation to refer to. */
  Symbol symbol(int value) {
    return add(Symbol.UNNAMED + symbols.size(), value);
  }

  void require(boolean reaches) {
    if (!reaches) {
      throw new Refusal(
          "function-too-large",
          new Place(section, 0),
          "Hardening puts a branch out of reach",
          "Split the function: a switch may span 128 KB, and a conditional branch 1 MB");
    }
  }

  private void map(String kind) {
    if (!mapping.equals(kind)) {
      mapping = kind;
      add(kind, bytes.position());
    }
  }

  private Symbol add(String name, int value) {
    var symbol = new Symbol(name, Symbol.LOCAL, Symbol.NOTYPE, section, value);
    symbols.add(symbol);
    return symbol;
  }
}
