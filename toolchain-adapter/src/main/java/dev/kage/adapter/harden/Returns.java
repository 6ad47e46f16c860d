package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.SP;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.analysis.Liveness;
import dev.kage.adapter.analysis.State;
import dev.kage.adapter.analysis.Value;
import dev.kage.adapter.analysis.Value.Kind;
import dev.kage.adapter.analysis.Values;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.thumb.Branches;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.Map;

/**
 * The shadow stack. A return address that has been in writable memory is replaced by the copy in
 * the return slot, and that copy is made only on paths that go on to need it.
 *
 * <pre>
 * push {r4, lr}     sub ip, sp, #D;  push {r4, lr};  str lr, [ip]
 * pop  {r4, pc}     sub ip, sp, #D;  ldr  r4, [sp], #8;  ldr pc, [ip, #8]
 * </pre>
 */
final class Returns {
  private static final int LARGEST_OFFSET = 4095;

  private final Subject subject;
  private final Values values;

  private Returns(Subject subject) {
    this.subject = subject;
    values = subject.values();
  }

  static void run(Subject subject) {
    var returns = new Returns(subject);
    var slot =
        new Liveness(
            subject.listing(),
            node -> returns.reloaded(node) != NONE || Unwinding.passes(subject, node) ? 1 : 0,
            node -> returns.spilled(node) != NONE || node.role == Role.ENTRY ? 1 : 0);
    Map<Node, Node> shared =
        Epilogues.shared(
            subject, subject.reachable().stream().filter(n -> returns.reloaded(n) == PC).toList());
    for (Node node : subject.reachable()) {
      if (slot.after(node) != 0) {
        returns.keepSlot(node);
      }
      int register = returns.reloaded(node);
      if (shared.containsKey(node)) {
        subject.patches().instead(node).jump(Conditions.ALWAYS, shared.get(node));
      } else if (register != NONE) {
        returns.reload(node, register);
      } else if (Pops.keepsLink(subject.values(), node)) {
        Code code = Pops.withoutReturn(subject, node, subject.scratchBefore(node, null).takeDead());
        if (node.role == Role.EXIT) {
          code.emit(Branches.indirect(false, LR));
        }
      }
    }
  }

  /** The register through which an exit returns, or {@code NONE} if it isn't a return. */
  static int returnRegister(Values values, Node exit) {
    int register = exit.op() instanceof Op.Indirect jump ? jump.register() : PC;
    State state = register == PC ? values.after(exit) : values.before(exit);
    return state.get(register).is(Kind.RETURN) ? register : NONE;
  }

  /** The register whose proved return address a node writes to the stack. */
  private int spilled(Node node) {
    State state = values.before(node);
    if (state != null && !state.isDynamic() && node.op() instanceof Op.Memory m && m.store()) {
      for (int register : Registers.list(m.transferred())) {
        if (state.get(register).isProved(Kind.RETURN) && state.get(m.base()).is(Kind.STACK)) {
          return register;
        }
      }
    }
    return NONE;
  }

  /** PC or LR, if a node would put an unproved return address there or rely on one in LR. */
  private int reloaded(Node node) {
    State before = values.before(node);
    if (before == null || Pops.keepsLink(values, node)) {
      return NONE;
    }
    if (node.role == Role.EXIT && returnRegister(values, node) != NONE) {
      int register = returnRegister(values, node);
      return register != PC && before.get(register).isProved() ? NONE : PC;
    }
    if (node.role == Role.EXIT || node.role == Role.TAIL_CALL) {
      return isStale(before.get(LR)) && before.isAtEntry() ? LR : NONE;
    }
    boolean copiesProved =
        node.op() instanceof Op.Alu move
            && move.formula() == Op.Formula.MOVE
            && before.get(move.rm()).isProved();
    boolean restores =
        Registers.has(node.writes(), LR) && values.after(node).get(LR).isProved(Kind.RETURN);
    return restores && !copiesProved ? LR : NONE;
  }

  private static boolean isStale(Value value) {
    return value.is(Kind.RETURN) && !value.isProved();
  }

  private void keepSlot(Node node) {
    State state = values.before(node);
    if (node.role == Role.CALL && state.isAtEntry()
        || node.role == Role.ENTRY && !state.get(LR).isProved(Kind.RETURN)) {
      throw subject.listing().unsupported(node, "The return address has no stack frame to live in");
    }
    int source = node.role == Role.ENTRY ? LR : spilled(node);
    if (source == NONE) {
      return;
    }
    Code code = subject.patches().after(node);
    int early = shadowAhead(node);
    if (early != NONE) {
      code.emit(Encode.store(4, source, early, -state.sp()));
      return;
    }
    Scratch scratch = subject.scratchAfter(node, code, bit(source));
    int slot = scratch.take();
    int offset = pointAtSlot(code, slot, scratch.pushed() - values.after(node).sp());
    code.emit(Encode.store(4, source, slot, offset));
    scratch.release();
  }

  private void reload(Node node, int register) {
    State after = values.after(node);
    if (register == PC && !after.isAtEntry()) {
      throw subject.listing().unsupported(node, "This returns with SP not where it was on entry");
    }
    boolean leaves = node.role == Role.EXIT || node.role == Role.TAIL_CALL;
    int early =
        node.op() instanceof Op.Memory && (register == PC || !leaves) ? shadowAhead(node) : NONE;
    Code code;
    if (Pops.popsReturn(values, node)) {
      code = Pops.withoutReturn(subject, node, LR);
    } else if (register == PC) {
      code = withoutJump(node);
    } else {
      code = leaves ? subject.patches().before(node) : subject.patches().after(node);
    }
    if (early != NONE) {
      code.emit(Encode.load(register, early, -values.before(node).sp()));
    } else {
      code.emit(Encode.load(register, LR, pointAtSlot(code, LR, -after.sp())));
    }
  }

  /** Replaces a return that is no ordinary pop by the rest of what it does. */
  private Code withoutJump(Node node) {
    Code code = subject.patches().instead(node);
    if (node.op() instanceof Op.Memory load) {
      if (load.transferred() != bit(PC) || load.base() != SP) {
        throw subject.listing().unsupported(node, "This return is neither `bx` nor `pop`");
      }
      code.emit(Encode.add(SP, SP, load.writeback())).notePopped();
    }
    return code;
  }

  /**
   * Computes {@code shadow(SP)} ahead of a push or pop, which hides the stall that a new address
   * costs. Returns the register, or {@code NONE} if none is free throughout.
   */
  private int shadowAhead(Node node) {
    State state = values.before(node);
    if (node.instruction == null || state.isDynamic() || -state.sp() > LARGEST_OFFSET) {
      return NONE;
    }
    // Any other store is itself rewritten, perhaps with this register.
    if (node.op() instanceof Op.Memory m && m.store() && !Values.pushesOrPops(node)) {
      return NONE;
    }
    int register = subject.scratchBefore(node, null).except(LR).takeDead();
    if (register != NONE) {
      subject.patches().before(node).emit(subject.shadowOfSp(register));
    }
    return register;
  }

  /** Returns the offset from the register at which the slot then lies. */
  private int pointAtSlot(Code code, int register, int aboveSp) {
    code.emit(subject.shadowOfSp(register));
    code.emit(Encode.add(register, register, aboveSp & ~LARGEST_OFFSET));
    return aboveSp & LARGEST_OFFSET;
  }
}
