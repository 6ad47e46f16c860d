package dev.kage.adapter.harden;

import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.thumb.Conditions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A hardened return is six times the size of a {@code pop}, so a function's returns share one. That
 * costs a branch, which a conditional return repays whenever it is not taken. Otherwise only
 * libraries trade time for size: the project has told its compiler what it prefers.
 */
final class Epilogues {
  private record Shape(Node function, int bits) {}

  private Epilogues() {}

  /** Of the nodes that reload a return address, maps those that can branch to another instead. */
  static Map<Node, Node> shared(Subject subject, List<Node> reloads) {
    List<Node> returns =
        reloads.stream()
            .filter(node -> node.role == Role.EXIT && Pops.popsReturn(subject.values(), node))
            .toList();
    Map<Shape, Node> first = new HashMap<>();
    for (Node node : returns) {
      if (!node.inItBlock) {
        first.putIfAbsent(shape(node), node);
      }
    }
    boolean library = subject.program().owner(subject.listing().section).member() != null;
    Map<Node, Node> shared = new HashMap<>();
    for (Node node : returns) {
      Node kept = first.getOrDefault(shape(node), node);
      if (kept != node && (library || node.condition != Conditions.ALWAYS)) {
        shared.put(node, kept);
      }
    }
    return shared;
  }

  private static Shape shape(Node node) {
    return new Shape(node.function, node.instruction.bits());
  }
}
