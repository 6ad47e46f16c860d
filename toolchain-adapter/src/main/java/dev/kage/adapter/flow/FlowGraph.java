package dev.kage.adapter.flow;

import static dev.kage.adapter.thumb.Conditions.ALWAYS;

import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.ArrayList;
import java.util.List;

/**
 * Links each node to those that can run next. What a condition says about the flags is carried on
 * through the conditional instructions that follow, so {@code addeq sp; popeq} is one path.
 */
final class FlowGraph {
  private FlowGraph() {}

  static void link(Listing listing) {
    for (Node node : listing.nodes) {
      List<Node> successors = new ArrayList<>(2);
      if (fallsThrough(node)) {
        boolean keepsFlags = node.role != Role.CALL && (node.writes() & Registers.FLAGS) == 0;
        follow(listing, listing.next(node), keepsFlags ? node.condition : ALWAYS, successors);
      }
      if (node.role == Role.JUMP || node.role == Role.LOCAL_CALL) {
        follow(listing, node.target, ALWAYS, successors);
      }
      for (Node target : node.cases) {
        follow(listing, target, ALWAYS, successors);
      }
      node.successors = successors;
    }
  }

  static boolean fallsThrough(Node node) {
    return switch (node.role) {
      case ENTRY, CALL -> true;
      case PLAIN -> node.op() != Op.Simple.TRAP;
      case JUMP -> node.op() instanceof Op.CompareBranch;
      default -> false;
    };
  }

  private static void follow(Listing listing, Node start, int holds, List<Node> successors) {
    int known = holds;
    for (Node node = start; ; node = listing.next(node)) {
      if (node.role == Role.IF_THEN || node.condition == Conditions.opposite(known)) {
        continue;
      }
      successors.add(node);
      if (node.condition == ALWAYS || node.condition == known) {
        return;
      }
      known = Conditions.opposite(node.condition);
    }
  }
}
