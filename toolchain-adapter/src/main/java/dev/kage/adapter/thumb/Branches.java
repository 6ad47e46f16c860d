package dev.kage.adapter.thumb;

/** Encodings of the instructions that steer control. Offsets count from the address plus 4. */
public final class Branches {
  private Branches() {}

  public static boolean reaches(int condition, boolean wide, int offset) {
    int bits = condition == Conditions.ALWAYS ? (wide ? 25 : 12) : (wide ? 21 : 9);
    return Instruction.signed(offset, bits) == offset;
  }

  public static int branch(int condition, boolean wide, int offset) {
    int low = offset >> 1 & 0x7ff;
    int sign = offset >>> 31;
    if (condition == Conditions.ALWAYS) {
      int j1 = offset >> 23 & 1 ^ sign ^ 1;
      int j2 = offset >> 22 & 1 ^ sign ^ 1;
      return wide
          ? 0xf0009000 | sign << 26 | (offset >> 12 & 0x3ff) << 16 | j1 << 13 | j2 << 11 | low
          : 0xe000 | low;
    }
    int middle = (offset >> 12 & 0x3f) << 16 | (offset >> 18 & 1) << 13 | (offset >> 19 & 1) << 11;
    return wide
        ? 0xf0008000 | sign << 26 | condition << 22 | middle | low
        : 0xd000 | condition << 8 | low & 0xff;
  }

  public static int call(int offset) {
    return branch(Conditions.ALWAYS, true, offset) | 0x4000;
  }

  public static int compareBranch(boolean nonZero, int register, int offset) {
    return (nonZero ? 0xb900 : 0xb100) | offset >> 6 << 9 | (offset >> 1 & 31) << 3 | register;
  }

  public static int indirect(boolean link, int register) {
    return (link ? 0x4780 : 0x4700) | register << 3;
  }

  /** {@code tbb} or {@code tbh}, with the table after it. */
  public static int table(int width, int index) {
    return 0xe8dff000 | width - 1 << 4 | index;
  }

  /** An {@code it} for up to four conditions, each the first or its opposite. */
  public static int ifThen(int... conditions) {
    int bits = 0xbf00 | conditions[0] << 4 | 0x10 >> conditions.length;
    for (int n = 1; n < conditions.length; n++) {
      bits |= (conditions[n] & 1) << 4 - n;
    }
    return bits;
  }
}
