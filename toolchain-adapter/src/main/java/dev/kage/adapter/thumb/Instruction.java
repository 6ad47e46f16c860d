package dev.kage.adapter.thumb;

import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.thumb.Op.Formula;
import java.nio.ByteBuffer;

/**
 * A decoded Thumb-2 instruction.
 *
 * @param bits the encoding; a 32-bit one has its first halfword on top
 * @param reads the registers and flags that it may read, leaving aside its condition
 * @param writes those that it always writes
 */
public record Instruction(int bits, Op op, int reads, int writes) {
  /** Inside an IT block, most 16-bit instructions leave the flags alone. */
  public static Instruction decode(int bits, boolean inItBlock) {
    return size(bits) == 2 ? NarrowDecoder.decode(bits, inItBlock) : WideDecoder.decode(bits);
  }

  public static boolean startsWide(int halfword) {
    return halfword >= 0xe800;
  }

  /** The encoding at an offset of little-endian code. */
  public static int fetch(ByteBuffer code, int offset) {
    int first = code.getChar(offset);
    return startsWide(first) ? first << 16 | code.getChar(offset + 2) : first;
  }

  public static void store(ByteBuffer code, int offset, int bits) {
    if (size(bits) == 4) {
      code.putChar(offset, (char) (bits >>> 16));
    }
    code.putChar(offset + size(bits) - 2, (char) bits);
  }

  public static int size(int bits) {
    return bits >>> 16 == 0 ? 2 : 4;
  }

  public int size() {
    return size(bits);
  }

  static Instruction other(int bits, int reads, int writes) {
    return new Instruction(bits, Op.Simple.OTHER, reads, writes);
  }

  static Instruction of(int bits, Op op) {
    return new Instruction(bits, op, 0, 0);
  }

  static Instruction undefined(int bits) {
    return of(bits, Op.Simple.UNDEFINED);
  }

  static Instruction alu(int bits, Formula formula, int rd, int rn, int rm, int value, int flags) {
    return new Instruction(
        bits, new Op.Alu(formula, rd, rn, rm, value), bit(rn) | bit(rm), bit(rd) | flags);
  }

  static Instruction alu(int bits, Formula formula, int rd, int rn, int value, int flags) {
    return alu(bits, formula, rd, rn, NONE, value, flags);
  }

  static Instruction memory(int bits, Op.Memory m) {
    int reads = bit(m.base()) | bit(m.index()) | (m.store() ? m.transferred() : 0);
    int writes = (m.writeback() != 0 ? bit(m.base()) : 0) | (m.store() ? 0 : m.transferred());
    return new Instruction(bits, m, reads, writes);
  }

  Instruction also(int moreReads, int moreWrites) {
    return new Instruction(bits, op, reads | moreReads, writes | moreWrites);
  }

  /** Bits {@code high} down to {@code low} of an encoding. */
  static int field(int bits, int high, int low) {
    return bits >>> low & (1 << high - low + 1) - 1;
  }

  static boolean flag(int bits, int position) {
    return (bits >>> position & 1) != 0;
  }

  static int signed(int value, int width) {
    return value << 32 - width >> 32 - width;
  }
}
