package dev.kage.adapter.thumb;

import static dev.kage.adapter.thumb.Instruction.field;
import static dev.kage.adapter.thumb.Instruction.flag;
import static dev.kage.adapter.thumb.Instruction.other;
import static dev.kage.adapter.thumb.Registers.FLAGS;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.bit;

/** The coprocessor encodings (chapter A6). The FPU is the only coprocessor that an STM32 has. */
final class FloatingDecoder {
  private FloatingDecoder() {}

  static Instruction decode(int i) {
    if (field(i, 11, 9) != 0b101 || field(i, 25, 24) == 3) {
      return Instruction.undefined(i);
    }
    if (flag(i, 28)) {
      boolean select = !flag(i, 23);
      return flag(i, 25) && !flag(i, 4)
          ? other(i, select ? FLAGS : 0, 0)
          : Instruction.undefined(i);
    }
    int rt = field(i, 15, 12);
    if (flag(i, 25)) {
      return flag(i, 4) ? transfer(i, rt == PC ? FLAGS : bit(rt)) : other(i, 0, 0);
    }
    return field(i, 24, 21) == 0b0010 ? transfer(i, bit(rt) | bit(field(i, 19, 16))) : access(i);
  }

  private static Instruction transfer(int i, int core) {
    return flag(i, 20) ? other(i, 0, core) : other(i, core, 0);
  }

  private static Instruction access(int i) {
    boolean isDouble = flag(i, 8);
    boolean single = flag(i, 24) && !flag(i, 21);
    int d = field(i, 22, 22);
    int first = isDouble ? (d << 4 | field(i, 15, 12)) * 2 : field(i, 15, 12) << 1 | d;
    int count = !single ? field(i, 7, 0) : isDouble ? 2 : 1;
    boolean badList = flag(i, 24) == flag(i, 23) || count == 0 || isDouble && count % 2 != 0;
    if (!single && badList || first + count > 32) {
      return Instruction.undefined(i);
    }
    int[] registers = new int[count];
    for (int n = 0; n < count; n++) {
      registers[n] = first + n;
    }
    int step = field(i, 7, 0) * (flag(i, 23) ? 4 : -4);
    int offset = flag(i, 24) ? step : 0;
    int writeback = flag(i, 21) ? step : 0;
    int base = field(i, 19, 16);
    return Instruction.memory(
        i,
        new Op.Memory(
            Op.Access.FLOATING, !flag(i, 20), 4, registers, base, NONE, 0, offset, writeback));
  }
}
