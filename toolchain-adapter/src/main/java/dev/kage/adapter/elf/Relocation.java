package dev.kage.adapter.elf;

/** A REL relocation: its addend sits in the bytes that it applies to. */
public record Relocation(int offset, int type, Symbol symbol) {
  public static final int NONE = 0;
  public static final int ABS32 = 2;
  public static final int REL32 = 3;
  public static final int THM_CALL = 10;
  public static final int THM_JUMP24 = 30;
  public static final int TARGET1 = 38;
  public static final int TARGET2 = 41;
  public static final int PREL31 = 42;
  public static final int THM_MOVW_ABS_NC = 47;
  public static final int THM_MOVT_ABS = 48;
  public static final int THM_JUMP19 = 51;
  public static final int THM_JUMP11 = 102;
  public static final int THM_JUMP8 = 103;

  /** How many bytes Kage may read or write for it. */
  int size() {
    return switch (type) {
      case THM_JUMP11, THM_JUMP8 -> 2;
      case ABS32, REL32, TARGET1, TARGET2, PREL31 -> 4;
      case THM_CALL, THM_JUMP24, THM_JUMP19, THM_MOVW_ABS_NC, THM_MOVT_ABS -> 4;
      default -> 0;
    };
  }

  public Relocation at(int newOffset) {
    return new Relocation(newOffset, type, symbol);
  }

  public Relocation to(Symbol newSymbol) {
    return new Relocation(offset, type, newSymbol);
  }
}
