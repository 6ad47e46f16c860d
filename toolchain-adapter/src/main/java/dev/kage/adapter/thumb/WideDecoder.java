package dev.kage.adapter.thumb;

import static dev.kage.adapter.thumb.Instruction.field;
import static dev.kage.adapter.thumb.Instruction.flag;
import static dev.kage.adapter.thumb.Instruction.other;
import static dev.kage.adapter.thumb.Instruction.signed;
import static dev.kage.adapter.thumb.Registers.FLAGS;
import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.bit;

/** The 32-bit encodings (section A5.3), of which this file decodes branches and control. */
final class WideDecoder {
  private WideDecoder() {}

  static Instruction decode(int i) {
    return switch (field(i, 28, 25)) {
      case 0b0100 -> flag(i, 22) ? MemoryDecoder.dualOrExclusive(i) : MemoryDecoder.multiple(i);
      case 0b0101 -> ArithmeticDecoder.shiftedRegister(i);
      case 0b1000, 0b1010 -> flag(i, 15) ? control(i) : ArithmeticDecoder.modifiedImmediate(i);
      case 0b1001, 0b1011 -> flag(i, 15) ? control(i) : ArithmeticDecoder.plainImmediate(i);
      case 0b1100 -> MemoryDecoder.single(i);
      case 0b1101 -> flag(i, 24) ? ArithmeticDecoder.multiply(i) : ArithmeticDecoder.register(i);
      default -> FloatingDecoder.decode(i);
    };
  }

  private static Instruction control(int i) {
    int s = field(i, 26, 26);
    int j1 = field(i, 13, 13);
    int j2 = field(i, 11, 11);
    int low = field(i, 10, 0) << 1;
    if (flag(i, 12)) {
      int top = s << 2 | (j1 ^ s ^ 1) << 1 | (j2 ^ s ^ 1);
      int offset = signed(top << 22 | field(i, 25, 16) << 12 | low, 25);
      return flag(i, 14)
          ? new Instruction(i, new Op.Call(offset), 0, bit(LR))
          : Instruction.of(i, new Op.Branch(Conditions.ALWAYS, offset));
    }
    if (flag(i, 14)) {
      return Instruction.undefined(i);
    }
    int condition = field(i, 25, 22);
    if (condition < Conditions.ALWAYS) {
      int offset = signed(s << 20 | j2 << 19 | j1 << 18 | field(i, 21, 16) << 12 | low, 21);
      return Instruction.of(i, new Op.Branch(condition, offset));
    }
    int special = field(i, 7, 0);
    return switch (field(i, 26, 20)) {
      case 0x38 -> writeSpecial(i, special);
      case 0x3a -> NarrowDecoder.hint(i, special);
      case 0x3b -> other(i, 0, 0); // barriers, clrex
      case 0x3e -> other(i, special < 4 ? FLAGS : 0, bit(field(i, 11, 8))); // mrs
      case 0x7f -> Instruction.of(i, j1 == 1 ? Op.Simple.TRAP : Op.Simple.UNDEFINED);
      default -> Instruction.undefined(i);
    };
  }

  private static Instruction writeSpecial(int i, int special) {
    int source = bit(field(i, 19, 16));
    return switch (special) {
      case 0, 1, 2, 3 -> other(i, source, flag(i, 11) ? FLAGS : 0);
      case 5, 6, 7, 16, 17, 18 -> other(i, source, 0); // no effect, or PRIMASK and BASEPRI
      case 8 -> new Instruction(i, new Op.MainStack(field(i, 19, 16)), source, 0);
      case 9 -> Instruction.of(i, new Op.Privileged("msr psp"));
      case 19 -> Instruction.of(i, new Op.Privileged("msr faultmask"));
      case 20 -> Instruction.of(i, new Op.Privileged("msr control"));
      default -> Instruction.undefined(i);
    };
  }
}
