package dev.kage.adapter.debug;

import dev.kage.adapter.debug.LineProgram.Step;
import dev.kage.adapter.elf.Encoder;

/**
 * Remaps a line table. An address between two rows means nothing and may lie inside an instruction,
 * so the old advances are dropped, and each row makes the advance that it now needs.
 */
final class LineRows {
  private static final byte[] NOTHING = {};

  private final LineProgram program;
  private final DebugSection section;

  /** The address of the new program's last row. */
  private int reached;

  /** Whether the address has been set since the last row. */
  private boolean fresh;

  private LineRows(LineProgram program) {
    this.program = program;
    section = program.in.section;
  }

  static void remap(LineProgram program) {
    var rows = new LineRows(program);
    while (program.in.hasMore()) {
      rows.remapNext();
    }
  }

  private void remapNext() {
    int at = program.in.at();
    Step step = program.step();
    if (step == Step.OTHER || program.base == null || !program.base.moves()) {
      return;
    }
    if (step == Step.SET_ADDRESS) {
      fresh = true;
    } else if (step == Step.ADVANCE) {
      section.replace(at, program.in.at(), NOTHING);
    } else {
      remapRow(step, at);
    }
  }

  private void remapRow(Step step, int at) {
    Address base = program.base;
    int target = step == Step.END_SEQUENCE ? base.end(program.offset) : base.start(program.offset);
    if (fresh) {
      base.pointAt(target);
      reached = target;
      fresh = false;
    }
    int quanta = Math.max(0, target - reached) / program.quantum;
    reached += quanta * program.quantum;
    long special = program.specialAdvancing(quanta * program.quantum);
    if (step == Step.SPECIAL && special <= 255) {
      section.putByte(at, (int) special);
    } else if (quanta > 0) {
      int opcode = step == Step.SPECIAL ? (int) program.specialAdvancing(0) : program.opcode;
      Encoder advance = new Encoder().u8(LineProgram.ADVANCE_PC).uleb(quanta);
      section.replace(at, at + 1, advance.u8(opcode).bytes());
    }
  }
}
