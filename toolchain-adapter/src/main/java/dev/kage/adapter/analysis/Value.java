package dev.kage.adapter.analysis;

import dev.kage.adapter.elf.Symbol;

/**
 * What a register or stack slot holds when the program runs as written, and how far that can be
 * relied on when it doesn't.
 */
public record Value(Kind kind, int number, Symbol symbol, Trust trust) {
  public enum Kind {
    UNKNOWN,
    CONSTANT,
    /** {@code symbol + number} */
    ADDRESS,
    /** The low half of an address, from {@code movw}. */
    LOW_HALF,
    /** SP at the function's entry, plus the number. */
    STACK,
    /** For SP only: its last value that was no constant, plus the number. */
    DYNAMIC,
    /** The function's own return address. */
    RETURN,
    /** What a call left in LR. */
    LINK,
    /** Perhaps the address of a mediated register. */
    MEDIATED
  }

  public enum Trust {
    /** It has never left the registers, so no memory error can have changed it. */
    PROVED,
    /** It crossed a call, and the callee may have saved it on the stack. */
    KEPT,
    /** It came back from memory, where even honest code may have changed it unseen. */
    GUESSED
  }

  public static final Value UNKNOWN = of(Kind.UNKNOWN, 0);
  public static final Value MEDIATED = of(Kind.MEDIATED, 0);
  public static final Value LINK = of(Kind.LINK, 0);
  public static final Value RETURN = of(Kind.RETURN, 0);

  public static Value of(Kind kind, int number) {
    return new Value(kind, number, null, Trust.PROVED);
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  public boolean isProved(Kind other) {
    return kind == other && trust == Trust.PROVED;
  }

  /** Whether a proof may be resting on it. */
  public boolean isProved() {
    return isTracked() && trust == Trust.PROVED;
  }

  public Value plus(int offset) {
    return switch (kind) {
      case CONSTANT, ADDRESS, STACK, DYNAMIC -> new Value(kind, number + offset, symbol, trust);
      case MEDIATED -> this;
      default -> offset == 0 ? this : UNKNOWN;
    };
  }

  Value withNumber(int newNumber) {
    return new Value(kind, newNumber, symbol, trust);
  }

  Value atMost(Trust limit) {
    return isTracked() && limit.compareTo(trust) > 0
        ? new Value(kind, number, symbol, limit)
        : this;
  }

  boolean agreesWith(Value other) {
    return kind == other.kind && number == other.number && symbol == other.symbol;
  }

  private boolean isTracked() {
    return kind != Kind.UNKNOWN && kind != Kind.MEDIATED && kind != Kind.LINK;
  }
}
