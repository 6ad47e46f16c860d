package dev.kage.adapter.thumb;

/** Register numbers, and sets of registers and flags as bit masks. */
public final class Registers {
  public static final int NONE = -1;
  public static final int IP = 12;
  public static final int SP = 13;
  public static final int LR = 14;
  public static final int PC = 15;

  /** The flags count as three registers, since many instructions write only some of them. */
  public static final int NZ = 1 << 16;

  public static final int CARRY = 1 << 17;
  public static final int OVERFLOW = 1 << 18;
  public static final int FLAGS = NZ | CARRY | OVERFLOW;

  private Registers() {}

  public static int bit(int register) {
    return register == NONE ? 0 : 1 << register;
  }

  public static int mask(int... registers) {
    int mask = 0;
    for (int register : registers) {
      mask |= bit(register);
    }
    return mask;
  }

  public static boolean has(int mask, int register) {
    return (mask & bit(register)) != 0;
  }

  /** The registers of a mask, lowest first. */
  public static int[] list(int mask) {
    int[] list = new int[Integer.bitCount(mask)];
    for (int i = 0; mask != 0; mask &= mask - 1) {
      list[i++] = Integer.numberOfTrailingZeros(mask);
    }
    return list;
  }
}
