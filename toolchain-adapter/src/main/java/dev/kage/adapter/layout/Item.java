package dev.kage.adapter.layout;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Instruction;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.List;

/** A piece of the new section. Its size may depend on where it and the others end up. */
abstract class Item {
  int address;
  boolean inItBlock;

  abstract int size();

  abstract void write(Output out);

  /** Takes a longer form if the present one doesn't reach. Returns whether it did. */
  boolean grow() {
    return false;
  }

  boolean isInstruction() {
    return true;
  }

  /** Whether it may write PC, and so must be the last of an IT block. */
  boolean branches() {
    return false;
  }

  /** Whether control never passes on to the next item. */
  boolean isBarrier() {
    return false;
  }

  /** A position, which takes no space. */
  static class Mark extends Item {
    /** Whether a jump over a literal may be put in front of it. */
    boolean startsPatch;

    @Override
    int size() {
      return 0;
    }

    @Override
    void write(Output out) {}

    @Override
    boolean isInstruction() {
      return false;
    }
  }

  /** From here to the next note, the frame differs from the original's unwind rules. */
  static final class Note extends Mark {
    final boolean popped;
    final int pushed;
    final int returnRegister;

    Note(boolean popped, int pushed, int returnRegister) {
      this.popped = popped;
      this.pushed = pushed;
      this.returnRegister = returnRegister;
    }
  }

  /** An instruction whose encoding is the same wherever it lands. */
  static final class Fixed extends Item {
    int bits;
    private final Relocation relocation;

    Fixed(int bits, Relocation relocation) {
      this.bits = bits;
      this.relocation = relocation;
    }

    @Override
    int size() {
      return Instruction.size(bits);
    }

    @Override
    void write(Output out) {
      if (relocation != null) {
        out.relocate(relocation.at(address));
      }
      out.instruction(bits);
    }

    @Override
    boolean branches() {
      Instruction instruction = Instruction.decode(bits, inItBlock);
      Op op = instruction.op();
      return op instanceof Op.Branch
          || op instanceof Op.Call
          || op instanceof Op.Indirect
          || Registers.has(instruction.writes(), Registers.PC);
    }

    @Override
    boolean isBarrier() {
      Op op = Instruction.decode(bits, inItBlock).op();
      boolean continues =
          op instanceof Op.Call
              || op instanceof Op.Indirect indirect && indirect.link()
              || op instanceof Op.Branch branch && branch.condition() != Conditions.ALWAYS;
      return !inItBlock && (op == Op.Simple.TRAP || branches() && !continues);
    }
  }

  /** Bytes that are not run. The offsets of the relocations count from the first of them. */
  static final class Data extends Item {
    private final byte[] bytes;
    private final List<Relocation> relocations;

    Data(byte[] bytes, List<Relocation> relocations) {
      this.bytes = bytes;
      this.relocations = relocations;
    }

    @Override
    int size() {
      return bytes.length;
    }

    @Override
    void write(Output out) {
      for (Relocation relocation : relocations) {
        out.relocate(relocation.at(address + relocation.offset()));
      }
      out.data(bytes);
    }

    @Override
    boolean isInstruction() {
      return false;
    }

    @Override
    boolean isBarrier() {
      return bytes.length > 0;
    }
  }

  /** Pads until the address leaves a given remainder. */
  static final class Align extends Item {
    final int modulus;
    private final int remainder;

    Align(int modulus, int remainder) {
      this.modulus = modulus;
      this.remainder = remainder;
    }

    @Override
    int size() {
      return Math.floorMod(remainder - address, modulus);
    }

    @Override
    void write(Output out) {
      if (address % 2 != 0 || size() % 2 != 0) {
        out.data(new byte[size()]);
        return;
      }
      for (int i = 0; i < size(); i += 2) {
        out.instruction(Encode.NOP);
      }
    }

    @Override
    boolean isInstruction() {
      return false;
    }
  }
}
