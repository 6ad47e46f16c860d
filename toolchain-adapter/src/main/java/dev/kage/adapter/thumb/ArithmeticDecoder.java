package dev.kage.adapter.thumb;

import static dev.kage.adapter.thumb.Instruction.alu;
import static dev.kage.adapter.thumb.Instruction.field;
import static dev.kage.adapter.thumb.Instruction.flag;
import static dev.kage.adapter.thumb.Instruction.other;
import static dev.kage.adapter.thumb.Registers.CARRY;
import static dev.kage.adapter.thumb.Registers.FLAGS;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.NZ;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.thumb.Op.Formula;

/** The 32-bit data-processing encodings. In a register field, 15 mostly means "no register". */
final class ArithmeticDecoder {
  private static final int AND = 0;
  private static final int BIC = 1;
  private static final int ORR = 2;
  private static final int ORN = 3;
  private static final int EOR = 4;
  private static final int PKH = 6;
  private static final int ADD = 8;
  private static final int ADC = 10;
  private static final int SBC = 11;
  private static final int SUB = 13;
  private static final int RSB = 14;

  private ArithmeticDecoder() {}

  static Instruction modifiedImmediate(int i) {
    int value = Immediates.expand(imm12(i));
    int rd = optional(i, 8);
    int rn = optional(i, 16);
    int sets = flagsWritten(i);
    int op = field(i, 24, 21);
    if (rd == NONE) {
      return op == SUB ? alu(i, Formula.COMPARE, NONE, rn, value, sets) : generic(i, NONE);
    }
    return switch (op) {
      case AND -> alu(i, Formula.AND, rd, rn(i), value, sets);
      case BIC -> alu(i, Formula.AND, rd, rn(i), ~value, sets);
      case ORR -> alu(i, rn == NONE ? Formula.CONSTANT : Formula.OR, rd, rn, value, sets);
      case ORN -> alu(i, rn == NONE ? Formula.CONSTANT : Formula.OR, rd, rn, ~value, sets);
      case ADD -> alu(i, Formula.ADD, rd, rn(i), value, sets);
      case SUB -> alu(i, Formula.ADD, rd, rn(i), -value, sets);
      default -> generic(i, NONE);
    };
  }

  static Instruction shiftedRegister(int i) {
    int rd = optional(i, 8);
    int rm = field(i, 3, 0);
    int type = field(i, 5, 4);
    int amount = field(i, 14, 12) << 2 | field(i, 7, 6);
    int op = field(i, 24, 21);
    if (rd != NONE && type == 0) {
      if (op == ADD || op == SUB) {
        Formula formula = op == ADD ? Formula.ADD_REGISTER : Formula.SUBTRACT_REGISTER;
        return alu(i, formula, rd, rn(i), rm, amount, flagsWritten(i));
      }
      if (op == ORR && rn(i) == PC && amount == 0) {
        return alu(i, Formula.MOVE, rd, NONE, rm, 0, flagsWritten(i));
      }
    }
    boolean rotatesCarry = type == 3 && amount == 0;
    boolean shiftsOut = flag(i, 20) && (type != 0 || amount != 0);
    return generic(i, rm).also(rotatesCarry ? CARRY : 0, shiftsOut ? CARRY : 0);
  }

  private static Instruction generic(int i, int rm) {
    int reads = bit(optional(i, 16)) | bit(rm);
    int writes = bit(optional(i, 8)) | flagsWritten(i);
    return switch (field(i, 24, 21)) {
      case AND, BIC, ORR, ORN, EOR, PKH, ADD, SUB, RSB -> other(i, reads, writes);
      case ADC, SBC -> other(i, reads | CARRY, writes);
      default -> Instruction.undefined(i);
    };
  }

  private static int flagsWritten(int i) {
    return !flag(i, 20) ? 0 : field(i, 24, 21) >= ADD ? FLAGS : NZ;
  }

  static Instruction plainImmediate(int i) {
    int rd = field(i, 11, 8);
    int rn = rn(i);
    int imm16 = rn << 12 | imm12(i);
    return switch (field(i, 24, 20)) {
      case 0, 10 -> {
        int value = flag(i, 23) ? -imm12(i) : imm12(i);
        yield rn == PC
            ? new Instruction(i, new Op.Address(rd, value), 0, bit(rd))
            : alu(i, Formula.ADD, rd, rn, value, 0);
      }
      case 4 -> alu(i, Formula.CONSTANT, rd, NONE, imm16, 0);
      case 12 -> alu(i, Formula.TOP, rd, rd, imm16, 0);
      case 16, 18, 20, 24, 26, 28 -> other(i, bit(rn), bit(rd)); // saturate, extract
      case 22 -> {
        int cleared = (2 << field(i, 4, 0)) - (1 << (field(i, 14, 12) << 2 | field(i, 7, 6)));
        yield rn == PC
            ? alu(i, Formula.AND, rd, rd, ~cleared, 0)
            : other(i, bit(rn) | bit(rd), bit(rd));
      }
      default -> Instruction.undefined(i);
    };
  }

  /** Shifts by a register, extensions, parallel arithmetic, reversals and {@code clz}. */
  static Instruction register(int i) {
    if (field(i, 15, 12) != 15) {
      return Instruction.undefined(i);
    }
    boolean setsFlags = !flag(i, 23) && flag(i, 20) && field(i, 7, 4) == 0;
    return other(
        i, bit(optional(i, 16)) | bit(i & 15), bit(field(i, 11, 8)) | (setsFlags ? NZ : 0));
  }

  static Instruction multiply(int i) {
    int sources = bit(rn(i)) | bit(i & 15);
    int rd = bit(field(i, 11, 8));
    int third = bit(optional(i, 12));
    if (!flag(i, 23)) {
      return other(i, sources | third, rd);
    }
    boolean accumulates = flag(i, 22);
    return other(i, sources | (accumulates ? rd | third : 0), rd | third);
  }

  private static int rn(int i) {
    return field(i, 19, 16);
  }

  private static int optional(int i, int position) {
    int register = field(i, position + 3, position);
    return register == PC ? NONE : register;
  }

  private static int imm12(int i) {
    return field(i, 26, 26) << 11 | field(i, 14, 12) << 8 | field(i, 7, 0);
  }
}
