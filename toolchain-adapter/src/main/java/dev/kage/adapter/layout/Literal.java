package dev.kage.adapter.layout;

import static dev.kage.adapter.thumb.Registers.PC;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Instruction;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;

/** A load from a literal pool, or an {@code adr}. */
final class Literal extends Item {
  private static final int ADD_OFFSET = 1 << 23;

  /** The offset of the literal in the original section. */
  final int original;

  Mark target;
  int displacement;

  /** Whether it has been given a copy of its literal before. */
  boolean moved;

  private Instruction instruction;

  Literal(Instruction instruction, Mark target, int displacement, int original) {
    this.instruction = instruction;
    this.target = target;
    this.displacement = displacement;
    this.original = original;
  }

  /** The bytes that it loads; 0 for an {@code adr}. */
  int loaded() {
    return instruction.op() instanceof Op.Memory m ? m.size() : 0;
  }

  /** Makes an {@code adr} a load, and returns the word for it to load. */
  Item turnIntoLoad() {
    Mark place = target;
    int offset = displacement;
    instruction = Instruction.decode(Encode.load(register(), PC, 0), inItBlock);
    return new Item() {
      @Override
      int size() {
        return 4;
      }

      @Override
      void write(Output out) {
        out.relocate(new Relocation(address, Relocation.ABS32, out.symbol(place.address + offset)));
        out.data(new byte[4]);
      }
    };
  }

  boolean reaches(int place) {
    int distance = distanceTo(place);
    if (size() == 2) {
      return distance >= 0 && distance <= 1020 && distance % 4 == 0;
    }
    return Math.abs(distance) <= (countsWords() ? 1020 : 4095);
  }

  @Override
  int size() {
    return instruction.size();
  }

  @Override
  boolean grow() {
    if (size() == 4 || reaches(target.address + displacement)) {
      return false;
    }
    int wide = loaded() == 0 ? Encode.addWide(register(), PC, 0) : Encode.load(register(), PC, 0);
    instruction = Instruction.decode(wide, inItBlock);
    return true;
  }

  @Override
  void write(Output out) {
    int distance = distanceTo(target.address + displacement);
    int bits = instruction.bits();
    int direction = distance < 0 ? 0 : ADD_OFFSET;
    if (size() == 2) {
      out.instruction(bits & ~0xff | distance / 4);
    } else if (loaded() == 0) {
      out.instruction(Encode.addWide(register(), PC, distance));
    } else if (countsWords()) {
      out.instruction(bits & ~(ADD_OFFSET | 0xff) | direction | Math.abs(distance) / 4);
    } else {
      out.instruction(bits & ~(ADD_OFFSET | 0xfff) | direction | Math.abs(distance));
    }
  }

  @Override
  boolean branches() {
    return Registers.has(instruction.writes(), PC);
  }

  private int distanceTo(int place) {
    return place - (address + 4 & ~3);
  }

  private boolean countsWords() {
    return instruction.op() instanceof Op.Memory m
        && (m.access() == Op.Access.FLOATING || m.size() == 8);
  }

  private int register() {
    return Integer.numberOfTrailingZeros(instruction.writes());
  }
}
