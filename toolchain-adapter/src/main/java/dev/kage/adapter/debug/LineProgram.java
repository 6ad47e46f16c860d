package dev.kage.adapter.debug;

/** Runs a unit of .debug_line, one instruction at a time (DWARF 5, section 6.2). */
final class LineProgram {
  /** What an instruction did. */
  enum Step {
    OTHER,
    SET_ADDRESS,
    ADVANCE,
    SPECIAL,
    COPY,
    END_SEQUENCE;

    boolean addsRow() {
      return this == SPECIAL || this == COPY || this == END_SEQUENCE;
    }
  }

  static final int ADVANCE_PC = 2;
  private static final int EXTENDED = 0;
  private static final int COPY = 1;
  private static final int ADVANCE_LINE = 3;
  private static final int SET_FILE = 4;
  private static final int SET_COLUMN = 5;
  private static final int CONST_ADD_PC = 8;
  private static final int FIXED_ADVANCE_PC = 9;
  private static final int EXTENDED_END_SEQUENCE = 1;
  private static final int EXTENDED_SET_ADDRESS = 2;

  final Cursor in;
  final int start;
  final int version;

  /** The header's tables of directories and files. */
  final Cursor names;

  /** Addresses advance in multiples of this. */
  final int quantum;

  private final int lineBase;
  private final int lineRange;
  private final int opcodeBase;
  private final byte[] operandCounts;

  /** The address last set, or null; {@link #offset} is in its section. */
  Address base;

  int offset;
  int file = 1;
  int line = 1;
  int column;
  int opcode;
  private boolean ended;

  LineProgram(Cursor unit) {
    in = unit;
    start = in.at() - 4;
    version = in.version();
    in.skip(version >= 5 ? 2 : 0); // The sizes of an address and of a segment selector.
    names = in.slice(in.u32());
    quantum = names.u8();
    names.skip(version >= 4 ? 2 : 1); // Operations per instruction, and the default of is_stmt.
    lineBase = (byte) names.u8();
    lineRange = names.u8();
    opcodeBase = names.u8();
    operandCounts = names.bytesSince(names.skip(opcodeBase - 1));
    if (quantum == 0 || lineRange == 0) {
      throw names.malformed("a line table's header has a step of zero");
    }
  }

  Step step() {
    if (ended) {
      base = null;
      file = 1;
      line = 1;
      column = 0;
      ended = false;
    }
    opcode = in.u8();
    if (opcode >= opcodeBase) {
      offset += advanceOf(opcode);
      line += lineBase + (opcode - opcodeBase) % lineRange;
      return Step.SPECIAL;
    }
    return switch (opcode) {
      case EXTENDED -> extended(in.slice(in.uleb()));
      case COPY -> Step.COPY;
      case ADVANCE_PC -> advance(in.uleb() * quantum);
      case CONST_ADD_PC -> advance(advanceOf(255));
      case FIXED_ADVANCE_PC -> advance(in.u16());
      default -> other();
    };
  }

  /** The special opcode just run, but with another advance. Above 255, there is none such. */
  long specialAdvancing(int bytes) {
    return opcodeBase + (opcode - opcodeBase) % lineRange + (long) bytes / quantum * lineRange;
  }

  private int advanceOf(int special) {
    return (special - opcodeBase) / lineRange * quantum;
  }

  private Step advance(int bytes) {
    offset += bytes;
    return Step.ADVANCE;
  }

  private Step extended(Cursor instruction) {
    int kind = instruction.u8();
    if (kind == EXTENDED_SET_ADDRESS) {
      base = instruction.address();
      offset = base.old;
      return Step.SET_ADDRESS;
    }
    ended = kind == EXTENDED_END_SEQUENCE;
    return ended ? Step.END_SEQUENCE : Step.OTHER;
  }

  private Step other() {
    switch (opcode) {
      case ADVANCE_LINE -> line += in.sleb();
      case SET_FILE -> file = in.uleb();
      case SET_COLUMN -> column = in.uleb();
      default -> {
        for (int i = 0; i < operandCounts[opcode - 1]; i++) {
          in.uleb();
        }
      }
    }
    return Step.OTHER;
  }
}
