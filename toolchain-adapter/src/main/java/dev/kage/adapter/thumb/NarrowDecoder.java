package dev.kage.adapter.thumb;

import static dev.kage.adapter.thumb.Instruction.alu;
import static dev.kage.adapter.thumb.Instruction.field;
import static dev.kage.adapter.thumb.Instruction.flag;
import static dev.kage.adapter.thumb.Instruction.other;
import static dev.kage.adapter.thumb.Instruction.signed;
import static dev.kage.adapter.thumb.Registers.CARRY;
import static dev.kage.adapter.thumb.Registers.FLAGS;
import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.NZ;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.SP;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.thumb.Op.Access;
import dev.kage.adapter.thumb.Op.Formula;

/** The 16-bit encodings: section A5.2 of the Armv7-M Architecture Reference Manual. */
final class NarrowDecoder {
  private static final int[] INDEXED_WIDTHS = {4, 2, 1, 1, 4, 2, 1, 2};

  private NarrowDecoder() {}

  static Instruction decode(int i, boolean inItBlock) {
    int sets = inItBlock ? 0 : FLAGS;
    int low = field(i, 2, 0);
    int middle = field(i, 5, 3);
    int high = field(i, 10, 8);
    int imm5 = field(i, 10, 6);
    int imm8 = field(i, 7, 0);
    return switch (i >> 11) {
      case 0, 1, 2 ->
          i >> 6 == 0
              ? alu(i, Formula.MOVE, low, NONE, middle, 0, sets & NZ)
              : other(i, bit(middle), bit(low) | sets & (NZ | CARRY));
      case 3 -> addOrSubtract(i, low, middle, sets);
      case 4 -> alu(i, Formula.CONSTANT, high, NONE, imm8, sets & NZ);
      case 5 -> alu(i, Formula.COMPARE, NONE, high, imm8, FLAGS);
      case 6 -> alu(i, Formula.ADD, high, high, imm8, sets);
      case 7 -> alu(i, Formula.ADD, high, high, -imm8, sets);
      case 8 -> flag(i, 10) ? anyRegister(i) : dataProcessing(i, low, middle, sets);
      case 9 -> single(i, false, 4, high, PC, NONE, imm8 * 4);
      case 10, 11 -> {
        int kind = field(i, 11, 9);
        yield single(i, kind < 3, INDEXED_WIDTHS[kind], low, middle, field(i, 8, 6), 0);
      }
      case 12, 13 -> single(i, !flag(i, 11), 4, low, middle, NONE, imm5 * 4);
      case 14, 15 -> single(i, !flag(i, 11), 1, low, middle, NONE, imm5);
      case 16, 17 -> single(i, !flag(i, 11), 2, low, middle, NONE, imm5 * 2);
      case 18, 19 -> single(i, !flag(i, 11), 4, high, SP, NONE, imm8 * 4);
      case 20 -> new Instruction(i, new Op.Address(high, imm8 * 4), 0, bit(high));
      case 21 -> alu(i, Formula.ADD, high, SP, imm8 * 4, 0);
      case 22, 23 -> miscellaneous(i, low, middle, imm8);
      case 24 -> MemoryDecoder.multiple(i, true, high, imm8, false, true);
      case 25 -> MemoryDecoder.multiple(i, false, high, imm8, false, !Registers.has(imm8, high));
      case 26, 27 -> conditionalBranch(i, field(i, 11, 8), imm8);
      default -> Instruction.of(i, new Op.Branch(Conditions.ALWAYS, signed(i, 11) * 2));
    };
  }

  private static Instruction addOrSubtract(int i, int rd, int rn, int sets) {
    int operand = field(i, 8, 6);
    return switch (field(i, 10, 9)) {
      case 0 -> alu(i, Formula.ADD_REGISTER, rd, rn, operand, 0, sets);
      case 1 -> alu(i, Formula.SUBTRACT_REGISTER, rd, rn, operand, 0, sets);
      case 2 -> alu(i, Formula.ADD, rd, rn, operand, sets);
      default -> alu(i, Formula.ADD, rd, rn, -operand, sets);
    };
  }

  private static Instruction dataProcessing(int i, int rdn, int rm, int sets) {
    int both = bit(rdn) | bit(rm);
    return switch (field(i, 9, 6)) {
      case 5, 6 -> other(i, both | CARRY, bit(rdn) | sets); // adc, sbc
      case 8 -> other(i, both, NZ); // tst
      case 9 -> other(i, bit(rm), bit(rdn) | sets); // neg
      case 10, 11 -> other(i, both, FLAGS); // cmp, cmn
      case 15 -> other(i, bit(rm), bit(rdn) | sets & NZ); // mvn
      default -> other(i, both, bit(rdn) | sets & NZ);
    };
  }

  private static Instruction anyRegister(int i) {
    int rdn = field(i, 7, 7) << 3 | field(i, 2, 0);
    int rm = field(i, 6, 3);
    return switch (field(i, 9, 8)) {
      case 0 -> alu(i, Formula.ADD_REGISTER, rdn, rm == SP ? SP : rdn, rm == SP ? rdn : rm, 0, 0);
      case 1 -> other(i, bit(rdn) | bit(rm), FLAGS);
      case 2 -> rdn == PC ? indirect(i, false, rm) : alu(i, Formula.MOVE, rdn, NONE, rm, 0, 0);
      default -> field(i, 2, 0) == 0 ? indirect(i, flag(i, 7), rm) : Instruction.undefined(i);
    };
  }

  private static Instruction indirect(int i, boolean link, int rm) {
    return new Instruction(i, new Op.Indirect(link, rm), bit(rm), link ? bit(LR) : 0);
  }

  private static Instruction miscellaneous(int i, int low, int middle, int imm8) {
    int extra = field(i, 8, 8);
    return switch (field(i, 11, 8)) {
      case 0 -> alu(i, Formula.ADD, SP, SP, field(i, 6, 0) * (flag(i, 7) ? -4 : 4), 0);
      case 1, 3, 9, 11 -> {
        int offset = field(i, 9, 9) << 6 | field(i, 7, 3) << 1;
        yield new Instruction(i, new Op.CompareBranch(flag(i, 11), low, offset), bit(low), 0);
      }
      case 2, 10 -> other(i, bit(middle), bit(low)); // extend, reverse
      case 4, 5 -> MemoryDecoder.multiple(i, true, SP, imm8 | extra << LR, true, true);
      case 12, 13 -> MemoryDecoder.multiple(i, false, SP, imm8 | extra << PC, false, true);
      case 6 -> changeState(i);
      case 14 -> other(i, 0b11, 0); // bkpt; semihosting reads r0 and r1
      case 15 -> field(i, 3, 0) != 0 ? ifThen(i) : hint(i, imm8);
      default -> Instruction.undefined(i);
    };
  }

  private static Instruction changeState(int i) {
    if (field(i, 7, 5) != 3) {
      return Instruction.undefined(i);
    }
    boolean setsFaultMask = flag(i, 4) && flag(i, 0);
    return setsFaultMask ? Instruction.of(i, new Op.Privileged("cpsid f")) : other(i, 0, 0);
  }

  static Instruction hint(int i, int number) {
    return Instruction.of(i, number == 0 ? Op.Simple.NOP : Op.Simple.OTHER);
  }

  private static Instruction ifThen(int i) {
    int first = field(i, 7, 4);
    int[] conditions = new int[4 - Integer.numberOfTrailingZeros(i)];
    for (int n = 0; n < conditions.length; n++) {
      conditions[n] = first & ~1 | field(i, 4 - n, 4 - n);
      if (conditions[n] > Conditions.ALWAYS) {
        return Instruction.undefined(i);
      }
    }
    return Instruction.of(i, new Op.IfThen(conditions));
  }

  private static Instruction conditionalBranch(int i, int condition, int imm8) {
    return switch (condition) {
      case 14 -> Instruction.of(i, Op.Simple.TRAP);
      case 15 -> Instruction.of(i, new Op.Privileged("svc"));
      default -> Instruction.of(i, new Op.Branch(condition, signed(imm8, 8) * 2));
    };
  }

  private static Instruction single(
      int i, boolean store, int width, int rt, int base, int index, int offset) {
    return Instruction.memory(
        i, new Op.Memory(Access.PLAIN, store, width, new int[] {rt}, base, index, 0, offset, 0));
  }
}
