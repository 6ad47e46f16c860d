package dev.kage.adapter.harden;

import dev.kage.adapter.flow.Listing;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code strt} can neither move its base nor reach below it, so each store that does costs an
 * addition. Along a row of them, the base moves at most twice: down first, and to its end last.
 *
 * <pre>
 * str r2, [r0, #-8]     sub r0, #8;  strt r2, [r0]
 * str r3, [r0], #4      strt r3, [r0, #8]
 * str r4, [r0], #4      strt r4, [r0, #12];  add r0, #16
 * </pre>
 */
final class Writebacks {
  private static final int REACH = 256;

  /** Where a store goes, from the base as it is before the row. */
  private record Member(Node node, int position) {}

  private final List<Member> row = new ArrayList<>();
  private int lowest;
  private int end;
  private int moved;

  private Writebacks() {}

  /** Returns the access that each of the stores is to make. */
  static Map<Node, Op.Memory> merge(Listing listing, List<Node> stores) {
    Map<Node, Op.Memory> accesses = new LinkedHashMap<>();
    stores.forEach(node -> accesses.put(node, (Op.Memory) node.op()));
    for (Node first : stores) {
      int base = accesses.get(first).base();
      var row = new Writebacks();
      Node node = first;
      // A store that has been changed belongs to an earlier row.
      while (node != null && node.op() == accesses.get(node) && row.add(node, base)) {
        node = nextUse(listing, node, base);
      }
      row.rewrite(accesses);
    }
    return accesses;
  }

  private boolean add(Node node, int base) {
    Op.Memory store = (Op.Memory) node.op();
    int position = moved + store.offset();
    if (node.inItBlock
        || store.base() != base
        || base == Registers.SP
        || store.index() != Registers.NONE
        || Registers.has(store.transferred(), base)
        || Math.max(end, position + store.size()) - Math.min(lowest, position) > REACH) {
      return false;
    }
    row.add(new Member(node, position));
    lowest = Math.min(lowest, position);
    end = Math.max(end, position + store.size());
    moved += store.writeback();
    return true;
  }

  private void rewrite(Map<Node, Op.Memory> accesses) {
    for (int i = 0; row.size() > 1 && i < row.size(); i++) {
      Op.Memory m = accesses.get(row.get(i).node);
      int offset = row.get(i).position - (i == 0 ? 0 : lowest);
      int writeback = i == 0 ? lowest : i == row.size() - 1 ? moved - lowest : 0;
      accesses.put(
          row.get(i).node,
          new Op.Memory(
              m.access(),
              true,
              m.width(),
              m.registers(),
              m.base(),
              m.index(),
              m.shift(),
              offset,
              writeback));
    }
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
}
