package dev.kage.adapter.thumb;

/** Condition codes, as they are encoded. */
public final class Conditions {
  public static final int EQ = 0;
  public static final int NE = 1;
  public static final int HS = 2;
  public static final int HI = 8;
  public static final int LS = 9;
  public static final int ALWAYS = 14;

  private Conditions() {}

  public static int opposite(int condition) {
    return condition ^ 1;
  }

  /** The flags that a condition tests. */
  public static int flags(int condition) {
    return switch (condition >> 1) {
      case 0, 2 -> Registers.NZ;
      case 1 -> Registers.CARRY;
      case 3 -> Registers.OVERFLOW;
      case 4 -> Registers.NZ | Registers.CARRY;
      case 5, 6 -> Registers.NZ | Registers.OVERFLOW;
      default -> 0;
    };
  }
}
