package dev.kage.adapter.thumb;

/**
 * What an instruction does, in as much detail as hardening needs. Offsets from PC are relative to
 * the instruction's address plus 4, which literal loads and {@code adr} round down to a word.
 */
public sealed interface Op {
  /** An instruction known only by the registers that it reads and writes. */
  enum Simple implements Op {
    OTHER,
    NOP,
    /** {@code udf}, which has no successor. */
    TRAP,
    /** Not an Armv7E-M instruction, or one with no defined result. */
    UNDEFINED
  }

  /** An instruction that could undo a guarantee. */
  record Privileged(String text) implements Op {}

  /** {@code msr msp}, with which firmware leaves for a bootloader. */
  record MainStack(int register) implements Op {}

  enum Access {
    PLAIN,
    UNPRIVILEGED,
    EXCLUSIVE,
    /** The registers are numbers of single-precision registers. */
    FLOATING
  }

  /**
   * Any load or store. Its registers go to consecutive elements of {@code width} bytes, from {@code
   * base + offset + (index << shift)} up, and then {@code writeback} is added to the base.
   */
  record Memory(
      Access access,
      boolean store,
      int width,
      int[] registers,
      int base,
      int index,
      int shift,
      int offset,
      int writeback)
      implements Op {

    public int size() {
      return width * registers.length;
    }

    /** The core registers that it transfers. */
    public int transferred() {
      return access == Access.FLOATING ? 0 : Registers.mask(registers);
    }
  }

  enum Formula {
    /** {@code rd = rm} */
    MOVE,
    /** {@code rd = value} */
    CONSTANT,
    /** {@code rd[31:16] = value} */
    TOP,
    /** {@code rd = rn + value} */
    ADD,
    /** {@code rd = rn + (rm << value)} */
    ADD_REGISTER,
    /** {@code rd = rn - (rm << value)} */
    SUBTRACT_REGISTER,
    /** {@code rd = rn & value} */
    AND,
    /** {@code rd = rn | value} */
    OR,
    /** Flags from {@code rn - value}. */
    COMPARE
  }

  /** The arithmetic that addresses are made with. */
  record Alu(Formula formula, int rd, int rn, int rm, int value) implements Op {}

  /** {@code adr} */
  record Address(int rd, int offset) implements Op {}

  /** {@code b}; inside an IT block its own condition is "always". */
  record Branch(int condition, int offset) implements Op {}

  /** {@code cbz}, {@code cbnz} */
  record CompareBranch(boolean nonZero, int register, int offset) implements Op {}

  /** {@code bl} */
  record Call(int offset) implements Op {}

  /** {@code blx}, {@code bx} and {@code mov pc} */
  record Indirect(boolean link, int register) implements Op {}

  /** {@code tbb}, {@code tbh} */
  record Table(int width, int base, int index) implements Op {}

  /** {@code it}, with the condition of each instruction in its block. */
  record IfThen(int[] conditions) implements Op {}
}
