package dev.kage.adapter.harden;

import dev.kage.adapter.analysis.Liveness;
import dev.kage.adapter.analysis.Values;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.flow.Listing;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.layout.Patches;
import dev.kage.adapter.program.Plan;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.List;

/**
 * One section under hardening: what is known of it, and the patches so far.
 *
 * @param reachable the nodes that can run
 * @param unwindable whether {@code longjmp} or an exception may pass through its functions
 */
record Subject(
    Program program,
    Plan plan,
    int label,
    Listing listing,
    List<Node> reachable,
    Liveness liveness,
    Values values,
    Patches patches,
    boolean unwindable) {

  Symbol routine(Routine routine) {
    return program.owner(listing.section).object().global(routine.symbol());
  }

  /** Registers for code that runs before a node, or in its place. */
  Scratch scratchBefore(Node node, Code code) {
    int own = node.reads() | node.writes();
    return new Scratch(this, node, code, liveness.before(node), own, values.before(node));
  }

  Scratch scratchAfter(Node node, Code code, int needed) {
    return new Scratch(this, node, code, liveness.after(node), needed, values.after(node));
  }

  /**
   * The instruction before a node, if added code may run ahead of that one too; else null. An
   * address that is made one instruction early costs no stall.
   */
  Node overtakable(Node node, int reads, int writes) {
    Node previous = listing.previous(node);
    boolean plain =
        previous.role == Node.Role.PLAIN
            && !(previous.op() instanceof Op.Memory m && m.store() && !isSpill(previous, m))
            && !(previous.op() instanceof Op.MainStack)
            && (previous.writes() & Registers.mask(Registers.SP, Registers.LR)) == 0;
    return plain
            && !node.isJumpTarget
            && !node.inItBlock
            && !previous.inItBlock
            && (previous.writes() & (reads | writes) | previous.reads() & writes) == 0
        ? previous
        : null;
  }

  /** Unlike other stores, it gets no added code, which might use the same dead register. */
  private boolean isSpill(Node node, Op.Memory store) {
    return store.base() == Registers.SP && patches.leaves(node);
  }

  void requireDeadFlags(Node jump) {
    if ((liveness.after(jump) & Registers.FLAGS) != 0) {
      throw listing.unsupported(jump, "The flags are live across this computed jump");
    }
  }

  /** {@code register = shadow(SP)} */
  int[] shadowOfSp(int register) {
    return Encode.add(register, Registers.SP, plan.shadowOffset());
  }
}
