package dev.kage.adapter.harden;

import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Encode;

/** Drops code that can't run, and puts a trap wherever control must not go on. */
final class DeadEnds {
  private DeadEnds() {}

  static void run(Subject subject) {
    for (Node node : subject.listing().nodes) {
      boolean reached = subject.values().before(node) != null;
      if (subject.values().isDeadEnd(node)) {
        subject.patches().after(node).emit(Encode.TRAP);
      } else if (reached && node.role == Role.END || !reached && followsCondition(subject, node)) {
        subject.patches().instead(node).emit(Encode.TRAP);
      } else if (!reached && node.instruction != null) {
        subject.patches().instead(node);
      }
    }
  }

  /** As after {@code beq; bne}, where it takes the flags to see that control can't arrive. */
  private static boolean followsCondition(Subject subject, Node node) {
    return !node.isData()
        && node.role != Role.IF_THEN
        && node.condition == Conditions.ALWAYS
        && subject.listing().previous(node).condition != Conditions.ALWAYS
        && subject.values().before(subject.listing().previous(node)) != null;
  }
}
