package dev.kage.adapter.thumb;

import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.SP;
import static dev.kage.adapter.thumb.Registers.bit;

/**
 * Encodings of the instructions that hardening adds. Each means the same inside an IT block as
 * outside, and leaves the flags alone, unless its name says otherwise.
 */
public final class Encode {
  public static final int NOP = 0xbf00;

  /** {@code udf #253} */
  public static final int TRAP = 0xdefd;

  private Encode() {}

  public static int move(int rd, int rm) {
    return 0x4600 | (rd & 8) << 4 | rm << 3 | rd & 7;
  }

  /** {@code rd = value}, in one or two instructions. */
  public static int[] constant(int rd, int value) {
    if (Immediates.fits(value)) {
      return new int[] {modified(0xf04f0000, rd, 0, value)};
    }
    int low = half(false, rd, value);
    return value >>> 16 == 0 ? new int[] {low} : new int[] {low, half(true, rd, value >>> 16)};
  }

  /** {@code movt} if {@code top}, else {@code movw}. */
  public static int half(boolean top, int rd, int value) {
    return withHalf((top ? 0xf2c00000 : 0xf2400000) | rd << 8, value);
  }

  /** Replaces the 16-bit operand of a {@code movw} or {@code movt}. */
  public static int withHalf(int bits, int value) {
    return bits & 0xfbf08f00 | (value >> 12 & 15) << 16 | Immediates.place(value & 0xfff);
  }

  /** {@code rd = rn + value}, in as few instructions as the value allows. */
  public static int[] add(int rd, int rn, int value) {
    int size = Math.abs(value);
    if (value == 0) {
      return rd == rn ? new int[0] : new int[] {move(rd, rn)};
    }
    if (rn == SP && size % 4 == 0 && rd == SP && size <= 508) {
      return new int[] {(value < 0 ? 0xb080 : 0xb000) | size / 4};
    }
    if (rn == SP && size % 4 == 0 && rd < 8 && value > 0 && value <= 1020) {
      return new int[] {0xa800 | rd << 8 | size / 4};
    }
    if (size >>> 12 == 0) {
      return new int[] {addWide(rd, rn, value)};
    }
    int top =
        Immediates.fits(size) ? size : size & 0xff000000 >>> Integer.numberOfLeadingZeros(size);
    int[] rest = add(rd, rd, value < 0 ? top - size : size - top);
    int[] all = new int[rest.length + 1];
    all[0] = modified(value < 0 ? 0xf1a00000 : 0xf1000000, rd, rn, top);
    System.arraycopy(rest, 0, all, 1, rest.length);
    return all;
  }

  /** {@code addw} or {@code subw}; with PC as the base, {@code adr}. */
  public static int addWide(int rd, int rn, int value) {
    return (value < 0 ? 0xf2a00000 : 0xf2000000)
        | rn << 16
        | rd << 8
        | Immediates.place(Math.abs(value));
  }

  /** The 16-bit {@code adds} or {@code subs} of a byte to a low register. */
  public static int addSettingFlags(int rdn, int value) {
    return (value < 0 ? 0x3800 : 0x3000) | rdn << 8 | Math.abs(value);
  }

  public static int addRegister(int rd, int rn, int rm, int shift) {
    if (shift == 0 && rn != SP && (rd == rn || rd == rm)) {
      return 0x4400 | (rd & 8) << 4 | (rd == rn ? rm : rn) << 3 | rd & 7;
    }
    return shifted(0xeb000000, rd, rn, rm, shift);
  }

  public static int subtractRegister(int rd, int rn, int rm, int shift) {
    return shifted(0xeba00000, rd, rn, rm, shift);
  }

  public static int exclusiveOr(int rd, int rn, int rm) {
    return shifted(0xea800000, rd, rn, rm, 0);
  }

  public static int shiftRight(int rd, int rm, int amount) {
    return shifted(0xea400010, rd, PC, rm, amount);
  }

  public static int compare(int rn, int value) {
    return rn < 8 && value >>> 8 == 0
        ? 0x2800 | rn << 8 | value
        : modified(0xf1b00000, PC, rn, value);
  }

  public static int compareRegister(int rn, int rm) {
    return shifted(0xebb00000, PC, rn, rm, 0);
  }

  /** {@code ldr}, at an offset from -255 to 4095. */
  public static int load(int rt, int rn, int offset) {
    if (offset < 0) {
      return 0xf8500c00 | rn << 16 | rt << 12 | -offset;
    }
    return store(4, rt, rn, offset) | (narrow(4, rt, rn, offset) ? 0x0800 : 0x00100000);
  }

  /** A privileged store, at an offset from 0 to 4095. */
  public static int store(int width, int rt, int rn, int offset) {
    return narrow(width, rt, rn, offset)
        ? 0x9000 | rt << 8 | offset / 4
        : 0xf8800000 | width / 2 << 21 | rn << 16 | rt << 12 | offset;
  }

  private static boolean narrow(int width, int rt, int rn, int offset) {
    return width == 4 && rn == SP && rt < 8 && offset % 4 == 0 && offset <= 1020;
  }

  /** {@code strt}, {@code strht} or {@code strbt}, at an offset from 0 to 255. */
  public static int storeUnprivileged(int width, int rt, int rn, int offset) {
    return 0xf8000e00 | width / 2 << 21 | rn << 16 | rt << 12 | offset;
  }

  public static int loadUnprivileged(int width, int rt, int rn, int offset) {
    return storeUnprivileged(width, rt, rn, offset) | 0x00100000;
  }

  public static int storeExclusive(int status, int rt, int rn) {
    return 0xe8400000 | rn << 16 | rt << 12 | status << 8;
  }

  public static int push(int list) {
    if ((list & ~bit(LR)) >>> 8 == 0) {
      return 0xb400 | list >>> 6 & 0x100 | list & 0xff;
    }
    return Integer.bitCount(list) > 1
        ? 0xe92d0000 | list
        : 0xf84d0d04 | Integer.numberOfTrailingZeros(list) << 12;
  }

  public static int pop(int list) {
    if (list >>> 8 == 0) {
      return 0xbc00 | list;
    }
    return Integer.bitCount(list) > 1
        ? 0xe8bd0000 | list
        : 0xf85d0b04 | Integer.numberOfTrailingZeros(list) << 12;
  }

  /** Pops one or two registers, and moves SP by more than they take. */
  public static int popSkipping(int[] registers, int bytes) {
    return registers.length == 1
        ? 0xf85d0b00 | registers[0] << 12 | bytes
        : 0xe8fd0000 | registers[0] << 12 | registers[1] << 8 | bytes / 4;
  }

  /** {@code vmov rt, sN} */
  public static int moveFromFloating(int rt, int single) {
    return 0xee100a10 | single >> 1 << 16 | rt << 12 | (single & 1) << 7;
  }

  private static int modified(int opcode, int rd, int rn, int value) {
    return opcode | rn << 16 | rd << 8 | Immediates.place(Immediates.encode(value));
  }

  private static int shifted(int opcode, int rd, int rn, int rm, int amount) {
    return opcode | rn << 16 | amount >> 2 << 12 | rd << 8 | (amount & 3) << 6 | rm;
  }
}
