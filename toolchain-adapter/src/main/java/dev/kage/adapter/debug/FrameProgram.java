package dev.kage.adapter.debug;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Runs call frame instructions to get the rows of their table (DWARF 5, section 6.4.2). */
final class FrameProgram {
  // These three keep their operand in the low six bits.
  static final int ADVANCE_LOC = 0x40;
  private static final int OFFSET = 0x80;
  private static final int RESTORE = 0xc0;

  static final int NOP = 0x00;
  static final int ADVANCE_LOC4 = 0x04;
  static final int RESTORE_EXTENDED = 0x06;
  static final int SAME_VALUE = 0x08;
  static final int DEF_CFA = 0x0c;
  static final int DEF_CFA_SF = 0x12;
  private static final int ADVANCE_LOC1 = 0x02;
  private static final int ADVANCE_LOC2 = 0x03;
  private static final int OFFSET_EXTENDED = 0x05;
  private static final int UNDEFINED = 0x07;
  static final int REGISTER = 0x09;
  private static final int REMEMBER_STATE = 0x0a;
  private static final int RESTORE_STATE = 0x0b;
  private static final int DEF_CFA_REGISTER = 0x0d;
  private static final int DEF_CFA_OFFSET = 0x0e;
  private static final int DEF_CFA_EXPRESSION = 0x0f;
  private static final int EXPRESSION = 0x10;
  private static final int OFFSET_EXTENDED_SF = 0x11;
  private static final int DEF_CFA_OFFSET_SF = 0x13;
  private static final int VAL_OFFSET = 0x14;
  private static final int VAL_OFFSET_SF = 0x15;
  private static final int VAL_EXPRESSION = 0x16;
  private static final int GNU_ARGS_SIZE = 0x2e;

  /** The Arm ABI numbers d31, the last register that a Cortex-M could save, 287. */
  private static final int REGISTERS = 288;

  /** What functions share: the units of their operands, and the rules that they start with. */
  record Common(int codeUnit, int dataUnit, FrameRules initial) {}

  /** Rules that hold from an offset on. */
  record Row(int offset, FrameRules rules) {}

  private final Cursor in;
  private final Common common;
  private final List<Row> rows = new ArrayList<>();
  private final Deque<FrameRules> remembered = new ArrayDeque<>();
  private FrameRules rules;
  private int offset;

  private FrameProgram(Cursor in, Common common) {
    this.in = in;
    this.common = common;
    rules = common.initial;
  }

  /** The rows, with offsets from the function's start. There is at least one. */
  static List<Row> run(Cursor in, Common common) {
    var program = new FrameProgram(in, common);
    while (in.hasMore()) {
      program.step();
    }
    program.advance(0);
    return program.rows;
  }

  /** Reads a common information entry, from its length on. */
  static Common readCommon(Cursor entry) {
    Cursor in = entry.slice(entry.u32());
    in.skip(4); // The mark that tells it from a function's entry.
    int version = in.u8();
    in.skipString(); // The augmentation, which adds no fields in .debug_frame.
    in.skip(version >= 4 ? 2 : 0); // The sizes of an address and of a segment selector.
    var units = new Common(in.uleb(), in.sleb(), FrameRules.AT_ENTRY);
    in.uleb(); // The register that holds the return address.
    if (units.codeUnit <= 0 || units.dataUnit == 0) {
      throw in.malformed("an unwind table has a step of zero");
    }
    return new Common(units.codeUnit, units.dataUnit, run(in, units).get(0).rules);
  }

  private void step() {
    int at = in.at();
    int opcode = in.u8();
    int low = opcode & 0x3f;
    switch (opcode < ADVANCE_LOC ? opcode : opcode - low) {
      case NOP -> {}
      case GNU_ARGS_SIZE -> in.uleb();
      case ADVANCE_LOC -> advance(low);
      case ADVANCE_LOC1 -> advance(in.u8());
      case ADVANCE_LOC2 -> advance(in.u16());
      case ADVANCE_LOC4 -> advance(in.u32());
      case OFFSET -> keepRule(at, low, Form.UDATA);
      case OFFSET_EXTENDED, OFFSET_EXTENDED_SF, REGISTER, VAL_OFFSET, VAL_OFFSET_SF ->
          keepRule(at, register(), Form.UDATA);
      case UNDEFINED, SAME_VALUE -> keepRule(at, register(), Form.FLAG_PRESENT);
      case EXPRESSION, VAL_EXPRESSION -> keepRule(at, register(), Form.BLOCK);
      case RESTORE -> restore(low);
      case RESTORE_EXTENDED -> restore(register());
      case REMEMBER_STATE -> remembered.push(rules);
      case RESTORE_STATE -> rules = recall();
      case DEF_CFA -> rules = rules.withCfa(register(), in.uleb());
      case DEF_CFA_SF -> rules = rules.withCfa(register(), in.sleb() * common.dataUnit);
      case DEF_CFA_REGISTER -> rules = rules.withCfa(register(), rules.offset());
      case DEF_CFA_OFFSET -> rules = rules.withCfa(rules.register(), in.uleb());
      case DEF_CFA_OFFSET_SF ->
          rules = rules.withCfa(rules.register(), in.sleb() * common.dataUnit);
      case DEF_CFA_EXPRESSION -> rules = rules.withCfa(instruction(at, Form.BLOCK));
      default -> throw in.malformed("unwind instruction " + opcode + " is unknown");
    }
  }

  private void advance(int units) {
    rows.add(new Row(offset, rules));
    offset += units * common.codeUnit;
  }

  private int register() {
    int number = in.uleb();
    if (number < 0 || number >= REGISTERS) {
      throw in.malformed("register " + number + " does not exist");
    }
    return number;
  }

  private void keepRule(int at, int register, int operandForm) {
    rules = rules.withRule(register, instruction(at, operandForm));
  }

  /** Moves past an instruction's last operand, and returns the whole instruction. */
  private byte[] instruction(int at, int operandForm) {
    Form.read(in, operandForm);
    return in.bytesSince(at);
  }

  private void restore(int register) {
    rules = rules.withRule(register, common.initial.rule(register));
  }

  private FrameRules recall() {
    if (remembered.isEmpty()) {
      throw in.malformed("an unwind table restores a state that it never saved");
    }
    return remembered.pop();
  }
}
