package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Conditions.ALWAYS;
import static dev.kage.adapter.thumb.Registers.LR;

import dev.kage.adapter.analysis.Value.Kind;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Encode;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns calls into the middle of a function, and their returns, into plain branches. Where a return
 * serves several calls, LR holds the number of the place to go back to.
 */
final class Subroutines {
  private Subroutines() {}

  static void run(Subject subject) {
    List<Node> numbered = new ArrayList<>();
    for (Node node : subject.reachable()) {
      if (node.role == Role.LOCAL_RETURN) {
        goBack(subject, node, numbered);
      }
    }
    for (Node node : subject.reachable()) {
      if (node.role == Role.LOCAL_CALL) {
        Code code = subject.patches().instead(node);
        int number = numbered.indexOf(subject.listing().next(node));
        code.emit(number < 0 ? new int[0] : Encode.constant(LR, number)).jump(ALWAYS, node.target);
      }
    }
  }

  private static void goBack(Subject subject, Node node, List<Node> numbered) {
    if (!subject.values().before(node).get(LR).is(Kind.LINK)) {
      throw subject.listing().unsupported(node, "This code is both called and fallen into");
    }
    Code code = subject.patches().instead(node);
    if (node.cases.size() > 1) {
      subject.requireDeadFlags(node);
      numbered.addAll(node.cases);
    }
    for (Node place : node.cases.subList(1, node.cases.size())) {
      code.emit(Encode.compare(LR, numbered.indexOf(place))).jump(Conditions.EQ, place);
    }
    code.jump(ALWAYS, node.cases.get(0));
  }
}
