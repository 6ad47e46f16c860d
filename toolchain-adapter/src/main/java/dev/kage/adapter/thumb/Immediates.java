package dev.kage.adapter.thumb;

/** Thumb's modified immediates: a byte, repeated or rotated (section A5.3.2). */
public final class Immediates {
  private static final int[] REPEATS = {0x00000001, 0x00010001, 0x01000100, 0x01010101};

  private Immediates() {}

  public static boolean fits(int value) {
    return encode(value) >= 0;
  }

  static int expand(int imm12) {
    return imm12 < 0x400
        ? (imm12 & 0xff) * REPEATS[imm12 >> 8]
        : Integer.rotateRight(0x80 | imm12 & 0x7f, imm12 >> 7);
  }

  /** The 12 bits that stand for a value, or -1. */
  static int encode(int value) {
    for (int form = 0; form < REPEATS.length; form++) {
      int imm12 = form << 8 | value >>> (form == 2 ? 8 : 0) & 0xff;
      if (expand(imm12) == value) {
        return imm12;
      }
    }
    int rotation = Integer.numberOfLeadingZeros(value) + 8;
    int imm12 = rotation << 7 | Integer.rotateLeft(value, rotation) & 0x7f;
    return expand(imm12) == value ? imm12 : -1;
  }

  /** Spreads 12 bits over the fields {@code i:imm3:imm8} of a 32-bit instruction. */
  static int place(int imm12) {
    return (imm12 >> 11 & 1) << 26 | (imm12 >> 8 & 7) << 12 | imm12 & 0xff;
  }
}
