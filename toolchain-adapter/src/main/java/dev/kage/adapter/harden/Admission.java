package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Registers.PC;

import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.program.Place;
import dev.kage.adapter.program.Refusal;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;

/** Refuses the instructions that no rewriting can make safe. */
final class Admission {
  private Admission() {}

  static void run(Subject subject) {
    for (Node node : subject.reachable()) {
      if (node.op() instanceof Op.Privileged privileged) {
        throw new Refusal(
            "privileged-instruction",
            new Place(subject.listing().section, node.offset),
            "Untrusted code may not use `" + privileged.text() + "`",
            "Remove it, or add its source to the trusted files in Kage/kage.properties");
      }
      if (node.op() == Op.Simple.UNDEFINED) {
        String bits = Integer.toHexString(node.instruction.bits());
        throw subject.listing().unsupported(node, "0x" + bits + " is not an Armv7-M instruction");
      }
      boolean relative = node.target != null || node.role == Role.DISPATCH;
      if (Registers.has(node.reads(), PC) && !relative) {
        throw subject.listing().unsupported(node, "This computes with PC, so it can't be moved");
      }
    }
  }
}
