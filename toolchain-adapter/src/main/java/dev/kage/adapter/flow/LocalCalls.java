package dev.kage.adapter.flow;

import static dev.kage.adapter.thumb.Registers.LR;

import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * libgcc calls into the middle of its own functions, and the callee either comes back or returns
 * for its caller. That is just a jump there and a jump back, to one of a few places.
 */
final class LocalCalls {
  private LocalCalls() {}

  /** Returns the offsets of the callees that are not of that kind, and so are functions. */
  static BitSet resolve(Listing listing) {
    BitSet seen = new BitSet();
    BitSet functions = new BitSet();
    for (Node call : listing.nodes) {
      if (call.role == Role.LOCAL_CALL) {
        int callee = call.target.offset;
        if (seen.get(callee) || !linkReturns(listing, call)) {
          functions.set(callee);
        }
        seen.set(callee);
      }
    }
    return functions;
  }

  private static boolean linkReturns(Listing listing, Node call) {
    List<Node> returns = new ArrayList<>();
    BitSet seen = new BitSet();
    var pending = new ArrayDeque<>(call.successors);
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      if (seen.get(node.index)) {
        continue;
      }
      seen.set(node.index);
      boolean leaves = node.role == Role.EXIT || node.role == Role.LOCAL_RETURN;
      if (leaves && node.op() instanceof Op.Indirect bx && bx.register() == LR) {
        returns.add(node);
      } else if (Registers.has(node.reads(), LR)
          || node.role == Role.ENTRY
          || node.role == Role.TAIL_CALL) {
        return false;
      } else if (!Registers.has(node.writes(), LR)) {
        pending.addAll(node.successors);
      }
    }
    for (Node node : returns) {
      node.role = Role.LOCAL_RETURN;
      node.cases = new ArrayList<>(node.cases);
      node.cases.add(listing.next(call));
      listing.next(call).isJumpTarget = true;
    }
    return true;
  }
}
