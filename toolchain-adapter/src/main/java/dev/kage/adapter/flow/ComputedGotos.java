package dev.kage.adapter.flow;

import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.SP;

import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.ArrayList;
import java.util.List;

/** Tells {@code goto *p} from a tail call, and gives it its function's address-taken labels. */
final class ComputedGotos {
  private ComputedGotos() {}

  static void find(Listing listing) {
    for (Node node : listing.nodes) {
      if (node.role == Role.EXIT
          && node.op() instanceof Op.Indirect jump
          && jump.register() != LR
          && !followsEpilogue(listing, node)) {
        node.cases = labels(listing, node.function);
        node.role = node.cases.isEmpty() ? Role.EXIT : Role.COMPUTED_GOTO;
      }
    }
  }

  private static boolean followsEpilogue(Listing listing, Node jump) {
    for (Node node = jump; !node.isJumpTarget && node != jump.function; ) {
      node = listing.previous(node);
      if (node.op() instanceof Op.Memory m && !m.store() && Registers.has(node.writes(), SP)) {
        return true;
      }
      if (node.role != Role.PLAIN && node.role != Role.IF_THEN) {
        break;
      }
    }
    return false;
  }

  private static List<Node> labels(Listing listing, Node function) {
    List<Node> labels = new ArrayList<>();
    for (Node node : listing.nodes.subList(function.index + 1, listing.nodes.size())) {
      if (node.function != function) {
        break;
      }
      if (node.isAddressTaken) {
        node.isJumpTarget = true;
        labels.add(node);
      }
    }
    return labels;
  }
}
