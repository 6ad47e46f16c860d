package dev.kage.adapter.debug;

import dev.kage.adapter.debug.FrameProgram.Common;
import dev.kage.adapter.elf.Encoder;
import java.util.Arrays;

/** Writes the call frame instructions that produce a sequence of rows. */
final class FrameWriter {
  private final Encoder out = new Encoder();
  private final Common common;
  private FrameRules current;
  private int reached;

  FrameWriter(Common common) {
    this.common = common;
    current = common.initial();
  }

  /** Adds a row, at an offset from the function's start that is not below the last one. */
  void row(int offset, FrameRules rules) {
    var changes = new Encoder();
    changeCfa(rules, changes);
    for (int i = 0; i < Math.max(rules.saved().length, current.saved().length); i++) {
      if (!Arrays.equals(rules.rule(i), current.rule(i))) {
        changeRule(i, rules.rule(i), changes);
      }
    }
    if (changes.size() > 0) {
      advance((offset - reached) / common.codeUnit());
      out.append(changes.bytes());
    }
    current = rules;
  }

  /** The instructions, padded so that the next entry is aligned. */
  byte[] finish() {
    while (out.size() % 4 != 0) {
      out.u8(FrameProgram.NOP);
    }
    return out.bytes();
  }

  private void advance(int units) {
    if (units >= 64) {
      out.u8(FrameProgram.ADVANCE_LOC4).u32(units);
    } else if (units > 0) {
      out.u8(FrameProgram.ADVANCE_LOC | units);
    }
    reached += units * common.codeUnit();
  }

  private void changeCfa(FrameRules rules, Encoder changes) {
    if (rules.register() == current.register()
        && rules.offset() == current.offset()
        && Arrays.equals(rules.expression(), current.expression())) {
      return;
    }
    if (rules.expression() != null) {
      changes.append(rules.expression());
    } else if (rules.offset() >= 0) {
      changes.u8(FrameProgram.DEF_CFA).uleb(rules.register()).uleb(rules.offset());
    } else {
      changes.u8(FrameProgram.DEF_CFA_SF).uleb(rules.register());
      changes.sleb(rules.offset() / common.dataUnit());
    }
  }

  private void changeRule(int register, byte[] rule, Encoder changes) {
    if (rule != null) {
      changes.append(rule);
    } else if (common.initial().rule(register) == null) {
      changes.u8(FrameProgram.RESTORE_EXTENDED).uleb(register);
    } else {
      changes.u8(FrameProgram.SAME_VALUE).uleb(register);
    }
  }
}
