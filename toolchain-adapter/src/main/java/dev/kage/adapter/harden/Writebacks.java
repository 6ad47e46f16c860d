package dev.kage.adapter.harden;

import dev.kage.adapter.flow.Listing;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code strt} can't move its base, so each store that does costs an addition. Along a row of them,
 * the last one makes the moves of all.
 *
 * <pre>
 * str r2, [r0], #4     strt r2, [r0]
 * str r3, [r0], #4     strt r3, [r0, #4];  add r0, #8
 * </pre>
 */
final class Writebacks {
  private Writebacks() {}

  /** Returns the access that each of the stores is to make. */
  static Map<Node, Op.Memory> merge(Listing listing, List<Node> stores) {
    Map<Node, Op.Memory> accesses = new LinkedHashMap<>();
    stores.forEach(node -> accesses.put(node, (Op.Memory) node.op()));
    for (Node node : stores) {
      Op.Memory store = accesses.get(node);
      int owed = store.writeback();
      Node next =
          owed == 0 || !isSimple(node, store, 0) ? null : nextUse(listing, node, store.base());
      Op.Memory later = accesses.get(next);
      if (later != null && later.base() == store.base() && isSimple(next, later, owed)) {
        accesses.put(node, moved(store, 0, -owed));
        accesses.put(next, moved(later, owed, owed));
      }
    }
    return accesses;
  }

  private static boolean isSimple(Node node, Op.Memory store, int owed) {
    return !node.inItBlock
        && store.index() == Registers.NONE
        && !Registers.has(store.transferred(), store.base())
        && store.offset() + owed >= 0
        && store.offset() + owed + store.size() <= 256;
  }

  /** The next instruction to touch a register, if nothing can branch before it; else null. */
  private static Node nextUse(Listing listing, Node from, int register) {
    for (Node node = listing.next(from);
        node.role == Node.Role.PLAIN && !node.isJumpTarget && node.op() != Op.Simple.TRAP;
        node = listing.next(node)) {
      if (Registers.has(node.reads() | node.writes(), register)) {
        return node;
      }
    }
    return null;
  }

  private static Op.Memory moved(Op.Memory m, int offset, int writeback) {
    return new Op.Memory(
        m.access(),
        true,
        m.width(),
        m.registers(),
        m.base(),
        m.index(),
        m.shift(),
        m.offset() + offset,
        m.writeback() + writeback);
  }
}
