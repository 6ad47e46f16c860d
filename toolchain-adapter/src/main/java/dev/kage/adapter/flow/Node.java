package dev.kage.adapter.flow;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Instruction;
import dev.kage.adapter.thumb.Op;
import java.util.List;

/**
 * One piece of a code section. In the flow graph a conditional instruction stands for the case that
 * it runs, and other edges pass it by, so no analysis has to know about conditions.
 */
public final class Node {
  public enum Role {
    /** Marks the start of a function. It takes no space. */
    ENTRY,
    /** Marks the end of a run of code, where control must not arrive. It takes no space. */
    END,
    DATA,
    /** The entries of a {@code tbb} or {@code tbh}. */
    TABLE,
    IF_THEN,
    PLAIN,
    /** A direct branch inside the section. */
    JUMP,
    /** A {@code bl} into the middle of its own function, which is treated as a jump. */
    LOCAL_CALL,
    /** The {@code bx lr} that goes back to a local call. */
    LOCAL_RETURN,
    CALL,
    /** A direct branch to another function. */
    TAIL_CALL,
    /** A write to PC that leaves the function: a return or an indirect tail call. */
    EXIT,
    /** A jump through a table. */
    DISPATCH,
    /** A jump to one of the function's labels whose address is taken. */
    COMPUTED_GOTO
  }

  public final int offset;
  public final int size;
  public final Instruction instruction;
  public Role role;
  public int index;
  public int condition = Conditions.ALWAYS;
  public boolean inItBlock;
  public Relocation relocation;

  /** The entry that this node follows. */
  public Node function;

  /** What a branch, a literal load or an {@code adr} refers to; for a dispatch, its table. */
  public Node target;

  /** How far into the target's data the reference points, or 1 for the Thumb bit. */
  public int displacement;

  public List<Node> cases = List.of();
  public List<Node> successors = List.of();

  /** Whether control can arrive here other than from the node before. */
  public boolean isJumpTarget;

  public boolean isAddressTaken;

  Node(Role role, int offset, int size, Instruction instruction) {
    this.role = role;
    this.offset = offset;
    this.size = size;
    this.instruction = instruction;
  }

  public Op op() {
    return instruction == null ? Op.Simple.OTHER : instruction.op();
  }

  public int reads() {
    return instruction == null ? 0 : instruction.reads() | Conditions.flags(condition);
  }

  public int writes() {
    return instruction == null ? 0 : instruction.writes();
  }

  /** Sends a branch, or some cases of a dispatch, to another place. */
  public void divert(Node from, Node to) {
    target = target == from ? to : target;
    cases = cases.stream().map(node -> node == from ? to : node).toList();
    successors = successors.stream().map(node -> node == from ? to : node).toList();
  }

  public boolean isData() {
    return role == Role.DATA || role == Role.TABLE;
  }
}
