package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Conditions.ALWAYS;
import static dev.kage.adapter.thumb.Registers.FLAGS;
import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.SP;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.analysis.State;
import dev.kage.adapter.analysis.Value.Kind;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.thumb.Branches;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Immediates;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;

/** Keeps jumps inside a function to their cases: bounded tables, and enumerated gotos. */
final class Switches {
  private final Subject subject;

  private Switches(Subject subject) {
    this.subject = subject;
  }

  static void run(Subject subject) {
    var switches = new Switches(subject);
    for (Node node : subject.reachable()) {
      if (node.role == Role.COMPUTED_GOTO) {
        switches.enumerate(node, ((Op.Indirect) node.op()).register());
      } else if (node.role != Role.DISPATCH) {
        continue;
      } else if (node.op() instanceof Op.Table table) {
        switches.bound(node, table.index());
      } else if (node.op() instanceof Op.Memory load) {
        switches.pointAtTable(node, load.base());
        switches.bound(node, load.index());
      } else {
        switches.recoverIndex(node, ((Op.Indirect) node.op()).register());
      }
    }
  }

  private void bound(Node node, int index) {
    if (!isBounded(node, index)) {
      check(node, subject.patches().before(node), index);
    }
  }

  /** Whether the compiler's {@code cmp; bhi} leads straight here, with the index untouched. */
  private boolean isBounded(Node dispatch, int index) {
    int disturbing = bit(index) | bit(SP) | bit(LR) | FLAGS;
    int limit = NONE;
    for (Node node = dispatch; !node.isJumpTarget && node.index > 0; ) {
      node = subject.listing().previous(node);
      if (limit != NONE && node.op() instanceof Op.Alu cmp && cmp.formula() == Op.Formula.COMPARE) {
        boolean fits = Integer.compareUnsigned(cmp.value(), dispatch.cases.size() - limit) <= 0;
        return cmp.rn() == index && node.condition == ALWAYS && fits && !dispatch.inItBlock;
      }
      boolean leaves = node.role == Role.JUMP && !node.inItBlock && limit == NONE;
      if (leaves && (node.condition == Conditions.HI || node.condition == Conditions.HS)) {
        limit = node.condition == Conditions.HI ? 1 : 0;
      } else if (node.role != Role.PLAIN
          || node.inItBlock
          || node.op() instanceof Op.Memory m && m.store()
          || (node.writes() & disturbing) != 0) {
        return false;
      }
    }
    return false;
  }

  private void check(Node node, Code code, int index) {
    subject.requireDeadFlags(node);
    int last = node.cases.size() - 1;
    if (Immediates.fits(last)) {
      code.emit(Encode.compare(index, last));
    } else {
      Scratch scratch = subject.scratchBefore(node, code).except(index);
      int limit = scratch.take();
      code.emit(Encode.constant(limit, last)).emit(Encode.compareRegister(index, limit));
      scratch.release();
    }
    code.callIf(Conditions.HI, subject.routine(Routine.BAD_JUMP));
  }

  /** The base already holds this address, but it may have been on the stack since. */
  private void pointAtTable(Node node, int base) {
    Node previous = subject.listing().previous(node);
    boolean fresh = previous.op() instanceof Op.Address adr && adr.rd() == base;
    if (!fresh || node.isJumpTarget || previous.inItBlock) {
      subject.patches().before(node).address(base, node.target, node.displacement);
    }
  }

  /** A jump into a row of 4-byte branches becomes a {@code tbb} to the same branches. */
  private void recoverIndex(Node node, int pointer) {
    Code code = subject.patches().instead(node);
    Scratch scratch = subject.scratchBefore(node, code);
    boolean reusable = !Registers.has(subject.liveness().after(node), pointer);
    int index = reusable ? pointer : scratch.takeDead();
    if (index == NONE) {
      throw subject.listing().unsupported(node, "This switch leaves no register for its bound");
    }
    int row = scratch.take();
    code.address(row, node.target, 0).emit(Encode.subtractRegister(index, pointer, row, 0));
    scratch.release();
    code.emit(Encode.shiftRight(index, index, 2));
    check(node, code, index);
    code.table(index, node.cases);
  }

  private void enumerate(Node node, int pointer) {
    subject.requireDeadFlags(node);
    Code code = subject.patches().instead(node);
    for (Node label : node.cases) {
      Scratch scratch = subject.scratchBefore(node, code);
      int difference = scratch.take();
      code.address(difference, label, 0).emit(Encode.exclusiveOr(difference, difference, pointer));
      code.emit(Encode.compare(difference, 1)); // the Thumb bit may be set or not
      scratch.release();
      code.jump(Conditions.LS, label);
    }
    State state = subject.values().before(node);
    if (state.isAtEntry() && state.get(LR).isProved(Kind.RETURN)) {
      Calls.checkLabel(subject, node, code, pointer);
      code.emit(Branches.indirect(false, pointer));
    } else {
      code.call(subject.routine(Routine.BAD_JUMP)).emit(Encode.TRAP);
    }
  }
}
