package dev.kage.adapter.harden;

import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Unrolls the tight loops of the C library's memory and string routines where hardening lengthened
 * them, so that the branches saved pay for the instructions added. The project's own loops stay,
 * since a breakpoint in one has to stop every round.
 */
final class Loops {
  private static final Pattern C_LIBRARY =
      Pattern.compile("(.*[/\\\\])?lib[cg](_\\w+)?\\.a\\(.*(mem|str)n?(cpy|move|set|cat).*");
  private static final int ROUNDS = 3;
  private static final int LONGEST = 8;

  private Loops() {}

  static void run(Subject subject) {
    if (!C_LIBRARY.matcher(subject.program().owner(subject.listing().section).name()).matches()) {
      return;
    }
    for (Node branch : subject.reachable()) {
      if (branch.role == Role.JUMP
          && branch.op() instanceof Op.Branch
          && branch.condition != Conditions.ALWAYS
          && !branch.inItBlock
          && branch.target.index < branch.index
          && branch.index - branch.target.index <= LONGEST) {
        unroll(subject, branch);
      }
    }
  }

  private static void unroll(Subject subject, Node branch) {
    List<Node> body = subject.listing().nodes.subList(branch.target.index, branch.index);
    List<Integer> encodings = new ArrayList<>();
    for (Node node : body) {
      Optional<List<Integer>> fixed = subject.patches().encodings(node);
      if (node.role != Role.PLAIN || node.inItBlock || fixed.isEmpty()) {
        return;
      }
      encodings.addAll(fixed.get());
    }
    if (encodings.size() > body.size()) {
      // A patch runs under its node's condition, so these copies run if the loop goes on.
      Code code = subject.patches().instead(branch);
      encodings.forEach(code::emit);
      for (int round = 2; round < ROUNDS; round++) {
        code.jump(Conditions.opposite(branch.condition), subject.listing().next(branch));
        encodings.forEach(code::emit);
      }
      code.jump(branch.condition, branch.target);
    }
  }
}
