package dev.kage.adapter.harden;

import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.thumb.Conditions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A hardened return is six times the size of a {@code pop}, so a function's returns share one. That
 * costs a branch, which a conditional return repays whenever it is not taken. Otherwise time is
 * traded for size only in libraries, and where returns are so many that each is seldom taken.
 */
final class Epilogues {
  private static final int MANY = 4;

  private record Shape(Node function, int bits) {}

  private Epilogues() {}

  /** Of the nodes that reload a return address, maps those that can branch to another instead. */
  static Map<Node, Node> shared(Subject subject, List<Node> reloads) {
    Map<Shape, List<Node>> alike =
        reloads.stream()
            .filter(node -> node.role == Role.EXIT && Pops.popsReturn(subject.values(), node))
            .collect(Collectors.groupingBy(n -> new Shape(n.function, n.instruction.bits())));
    boolean library = subject.program().owner(subject.listing().section).member() != null;
    Map<Node, Node> shared = new HashMap<>();
    for (List<Node> returns : alike.values()) {
      Optional<Node> kept = returns.stream().filter(node -> !node.inItBlock).findFirst();
      for (Node node : returns) {
        if (library || node.condition != Conditions.ALWAYS || returns.size() >= MANY) {
          kept.filter(first -> first != node).ifPresent(first -> shared.put(node, first));
        }
      }
    }
    return shared;
  }
}
