package dev.kage.adapter.harden;

import java.util.Locale;

/** The trusted core's routines that hardened code calls. docs/hardened-code.md specifies them. */
public enum Routine {
  MEDIATE,
  BAD_CALL,
  BAD_JUMP,
  STACK_CHECK,
  STACK_MOVE,
  LEAVE_BY_STACK;

  public String symbol() {
    return "__kage_" + name().toLowerCase(Locale.ROOT);
  }
}
