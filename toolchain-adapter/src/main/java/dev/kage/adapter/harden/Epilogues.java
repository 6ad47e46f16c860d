package dev.kage.adapter.harden;

import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.thumb.Conditions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    Map<Shape, Long> counts =
        returns.stream().collect(Collectors.groupingBy(Epilogues::shape, Collectors.counting()));
    boolean library = subject.program().owner(subject.listing().section).member() != null;
    Map<Node, Node> shared = new HashMap<>();
    for (Node node : returns) {
      Node kept = first.getOrDefault(shape(node), node);
      boolean cheap = node.condition != Conditions.ALWAYS || counts.get(shape(node)) >= MANY;
      if (kept != node && (library || cheap)) {
        shared.put(node, kept);
      }
    }
    return shared;
  }

  private static Shape shape(Node node) {
    return new Shape(node.function, node.instruction.bits());
  }
}
