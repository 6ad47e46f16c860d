package dev.kage.adapter.analysis;

import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.SP;

import dev.kage.adapter.analysis.Value.Kind;
import dev.kage.adapter.flow.Listing;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.BitSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * Follows SP, the return address and constants through a section, from all its entries at once.
 *
 * <p>Objects don't say which calls never return, and compilers put unrelated code after those. So
 * the way back from a call is followed last, and is cut if it disagrees with the other ways there.
 */
public final class Values {
  public final Evaluator evaluator;

  private final Listing listing;
  private final Liveness liveness;
  private final BitSet startUp;
  private final State[] before;
  private final State[] after;
  private final BitSet pending = new BitSet();
  private final BitSet pendingReturns = new BitSet();
  private final BitSet deadEnds = new BitSet();
  private final BitSet usesFramePointer = new BitSet();

  public Values(Listing listing, Liveness liveness, BitSet startUp, IntPredicate mediated) {
    this.listing = listing;
    this.liveness = liveness;
    this.startUp = startUp;
    evaluator = new Evaluator(listing.section, mediated);
    before = new State[listing.nodes.size()];
    after = new State[listing.nodes.size()];
    for (Node node : listing.nodes) {
      if (node.role == Role.ENTRY) {
        before[node.index] = State.atEntry();
        pending.set(node.index);
      } else if (node.op() instanceof Op.Alu alu && alu.rd() == SP && alu.rn() != SP) {
        usesFramePointer.set(node.function.index);
      }
    }
    solve();
  }

  /** Null if the node never runs. */
  public State before(Node node) {
    return before[node.index];
  }

  public State after(Node node) {
    return after[node.index];
  }

  /** Whether the node's way on to the code after it was cut. */
  public boolean isDeadEnd(Node node) {
    return deadEnds.get(node.index);
  }

  public boolean inStartUp(Node node) {
    return startUp.get(node.function.offset);
  }

  public static boolean pushesOrPops(Node node) {
    return node.op() instanceof Op.Memory m && m.base() == SP && m.writeback() != 0;
  }

  private void solve() {
    while (!pending.isEmpty() || !pendingReturns.isEmpty()) {
      if (pending.isEmpty()) {
        Node call = nextReturn();
        pendingReturns.clear(call.index);
        propagate(call);
        continue;
      }
      Node node = listing.nodes.get(pending.nextSetBit(0));
      pending.clear(node.index);
      after[node.index] = Transfer.apply(evaluator, node, before(node), inStartUp(node));
      if (node.role == Role.CALL && listing.next(node).isJumpTarget && !isDeadEnd(node)) {
        pendingReturns.set(node.index);
      } else {
        propagate(node);
      }
    }
  }

  /** Prefers a call whose successor has been reached already, so that it can be judged. */
  private Node nextReturn() {
    int first = pendingReturns.nextSetBit(0);
    for (int i = first; i >= 0; i = pendingReturns.nextSetBit(i + 1)) {
      if (before(listing.nodes.get(i).successors.get(0)) != null) {
        return listing.nodes.get(i);
      }
    }
    return listing.nodes.get(first);
  }

  private void propagate(Node node) {
    if (!isDeadEnd(node) && leadsNowhere(node)) {
      deadEnds.set(node.index);
      node.successors = node.cases;
    }
    if (node.role == Role.JUMP || node.op() instanceof Op.Table) {
      divertFromNextFunction(node);
    }
    for (Node successor : node.successors) {
      State old = before(successor);
      State merged = old == null ? after(node) : join(successor, old, after(node));
      if (merged != old) {
        before[successor.index] = merged;
        pending.set(successor.index);
      }
    }
  }

  /** A case that can't happen branches to its function's end, where the next one may begin. */
  private void divertFromNextFunction(Node jump) {
    for (Node next : jump.successors) {
      if (next.role == Role.ENTRY
          && next.index > jump.index
          && listing.previous(next).function == jump.function
          && !after(jump).isAtEntry()) {
        jump.divert(next, listing.end());
      }
    }
  }

  private boolean leadsNowhere(Node node) {
    if (node.successors.isEmpty() || node.role != Role.CALL && node.role != Role.PLAIN) {
      return false;
    }
    if (node.op() instanceof Op.MainStack) {
      return !inStartUp(node);
    }
    State state = after(node);
    Node next = listing.next(node);
    if (next.role == Role.ENTRY) {
      return node.role == Role.CALL || !state.isAtEntry() || !state.get(LR).is(Kind.RETURN);
    }
    State other = before(node.successors.get(0));
    if (node.role != Role.CALL || other == null) {
      return false;
    }
    boolean needsLr = Registers.has(liveness.after(node), LR) && other.get(LR).is(Kind.RETURN);
    return !stacksAgree(next, other, state) || needsLr && !state.holdsReturnAddress();
  }

  private boolean stacksAgree(Node at, State a, State b) {
    if (at.role == Role.END || a.get(SP).agreesWith(b.get(SP))) {
      return true;
    }
    return usesFramePointer.get(at.function.index)
        && at.role != Role.ENTRY
        && a.isDynamic() == (a.sp() == 0)
        && b.isDynamic() == (b.sp() == 0);
  }

  /** Returns {@code old} itself if it covers the new state already. */
  private State join(Node at, State old, State other) {
    if (!stacksAgree(at, old, other)) {
      throw listing.unsupported(at, "Two paths arrive here with different amounts on the stack");
    }
    Value[] registers = new Value[16];
    boolean changed = other.unproved() > old.unproved();
    for (int r = 0; r < registers.length; r++) {
      Value joined = evaluator.join(old.get(r), other.get(r));
      registers[r] = r == SP && joined.is(Kind.UNKNOWN) ? Value.of(Kind.DYNAMIC, 0) : joined;
      changed |= !registers[r].agreesWith(old.get(r)) || registers[r].trust() != old.get(r).trust();
    }
    SortedMap<Integer, Value> slots = joinSlots(old.slots(), other.slots());
    return changed || slots != old.slots()
        ? new State(registers, slots, Math.max(old.unproved(), other.unproved()))
        : old;
  }

  private SortedMap<Integer, Value> joinSlots(
      SortedMap<Integer, Value> old, SortedMap<Integer, Value> other) {
    if (old == other) {
      return old;
    }
    SortedMap<Integer, Value> joined = new TreeMap<>(other);
    joined.putAll(old);
    boolean changed = false;
    for (var slots = joined.entrySet().iterator(); slots.hasNext(); ) {
      var slot = slots.next();
      Value was = old.getOrDefault(slot.getKey(), Value.UNKNOWN);
      Value value = evaluator.join(was, other.getOrDefault(slot.getKey(), Value.UNKNOWN));
      changed |= !value.agreesWith(was);
      slot.setValue(value);
      if (value.is(Kind.UNKNOWN)) {
        slots.remove();
      }
    }
    return changed ? joined : old;
  }
}
