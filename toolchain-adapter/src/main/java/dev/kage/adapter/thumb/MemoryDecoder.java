package dev.kage.adapter.thumb;

import static dev.kage.adapter.thumb.Instruction.field;
import static dev.kage.adapter.thumb.Instruction.flag;
import static dev.kage.adapter.thumb.Instruction.memory;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.thumb.Op.Access;
import dev.kage.adapter.thumb.Op.Memory;

/** The 32-bit loads and stores of core registers, and table branches. */
final class MemoryDecoder {
  private MemoryDecoder() {}

  static Instruction multiple(int i) {
    return flag(i, 24) == flag(i, 23)
        ? Instruction.undefined(i)
        : multiple(i, !flag(i, 20), field(i, 19, 16), i & 0xffff, flag(i, 24), flag(i, 21));
  }

  static Instruction multiple(
      int i, boolean store, int base, int list, boolean descending, boolean writeback) {
    if (list == 0 || base == PC) {
      return Instruction.undefined(i);
    }
    int step = Integer.bitCount(list) * (descending ? -4 : 4);
    int[] registers = Registers.list(list);
    int offset = Math.min(step, 0);
    return memory(
        i,
        new Memory(Access.PLAIN, store, 4, registers, base, NONE, 0, offset, writeback ? step : 0));
  }

  static Instruction dualOrExclusive(int i) {
    boolean store = !flag(i, 20);
    int base = field(i, 19, 16);
    int rt = field(i, 15, 12);
    int second = field(i, 11, 8);
    if (flag(i, 24) || flag(i, 21)) {
      int step = field(i, 7, 0) * (flag(i, 23) ? 4 : -4);
      int offset = flag(i, 24) ? step : 0;
      int[] pair = {rt, second};
      return memory(
          i,
          new Memory(Access.PLAIN, store, 4, pair, base, NONE, 0, offset, flag(i, 21) ? step : 0));
    }
    if (!flag(i, 23)) {
      return exclusive(i, 4, field(i, 7, 0) * 4, second);
    }
    int kind = field(i, 7, 4);
    if (!store && kind <= 1) {
      return new Instruction(i, new Op.Table(kind + 1, base, i & 15), bit(base) | bit(i & 15), 0);
    }
    return kind == 4 || kind == 5 ? exclusive(i, kind - 3, 0, i & 15) : Instruction.undefined(i);
  }

  private static Instruction exclusive(int i, int width, int offset, int status) {
    boolean store = !flag(i, 20);
    int[] rt = {field(i, 15, 12)};
    var access =
        new Memory(Access.EXCLUSIVE, store, width, rt, field(i, 19, 16), NONE, 0, offset, 0);
    return memory(i, access).also(0, store ? bit(status) : 0);
  }

  static Instruction single(int i) {
    boolean store = !flag(i, 20);
    int width = 1 << field(i, 22, 21);
    int base = field(i, 19, 16);
    int[] rt = {field(i, 15, 12)};
    if (width == 8 || flag(i, 24) && (store || width == 4) || store && base == PC) {
      return Instruction.undefined(i);
    }
    Access access = Access.PLAIN;
    int index = NONE;
    int shift = 0;
    int offset = 0;
    int writeback = 0;
    if (flag(i, 23) || base == PC) {
      offset = flag(i, 23) ? field(i, 11, 0) : -field(i, 11, 0);
    } else if (field(i, 11, 6) == 0) {
      index = i & 15;
      shift = field(i, 5, 4);
    } else if (flag(i, 11) && (flag(i, 10) || flag(i, 8))) {
      int step = flag(i, 9) ? field(i, 7, 0) : -field(i, 7, 0);
      access = field(i, 10, 8) == 0b110 ? Access.UNPRIVILEGED : Access.PLAIN;
      offset = flag(i, 10) ? step : 0;
      writeback = flag(i, 8) ? step : 0;
    } else {
      return Instruction.undefined(i);
    }
    boolean preload = !store && width < 4 && rt[0] == PC;
    return preload
        ? Instruction.other(i, (bit(base) | bit(index)) & ~bit(PC), 0)
        : memory(i, new Memory(access, store, width, rt, base, index, shift, offset, writeback));
  }
}
