package dev.kage.adapter.debug;

import java.util.Arrays;

/**
 * One row of an unwind table: how to find the caller's SP (the CFA) and its registers. Rules are
 * kept as the instructions that set them, since only the CFA's offset is ever changed.
 *
 * @param expression the instruction that defines the CFA, or null if it is register plus offset
 * @param saved the instruction for each register, or null where it has none
 */
record FrameRules(int register, int offset, byte[] expression, byte[][] saved) {
  static final int SP = 13;
  static final int LR = 14;
  static final FrameRules AT_ENTRY = new FrameRules(SP, 0, null, new byte[0][]);

  FrameRules withCfa(int newRegister, int newOffset) {
    return new FrameRules(newRegister, newOffset, null, saved);
  }

  FrameRules withCfa(byte[] newExpression) {
    return new FrameRules(register, offset, newExpression, saved);
  }

  FrameRules withRule(int number, byte[] rule) {
    byte[][] rules = Arrays.copyOf(saved, Math.max(saved.length, number + 1));
    rules[number] = rule;
    return new FrameRules(register, offset, expression, rules);
  }

  /** The rules once the frame is gone. The return address still lies where it was pushed. */
  FrameRules popped() {
    return AT_ENTRY.withRule(LR, rule(LR));
  }

  /** The rules after SP has gone down by this many bytes. */
  FrameRules pushed(int bytes) {
    return expression == null && register == SP ? withCfa(SP, offset + bytes) : this;
  }

  /** The rules while another register, unless it is -1, stands in for an LR that was not saved. */
  FrameRules linkIn(int keeper) {
    byte[] rule = {FrameProgram.REGISTER, LR, (byte) keeper};
    return keeper < 0 || rule(LR) != null ? this : withRule(LR, rule);
  }

  byte[] rule(int number) {
    return number < saved.length ? saved[number] : null;
  }
}
