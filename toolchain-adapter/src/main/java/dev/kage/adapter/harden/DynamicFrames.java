package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Registers.IP;
import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.SP;

import dev.kage.adapter.analysis.Liveness;
import dev.kage.adapter.analysis.State;
import dev.kage.adapter.analysis.Values;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.program.Place;
import dev.kage.adapter.program.Refusal;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Op.Formula;
import dev.kage.adapter.thumb.Registers;

/**
 * Frames whose size is known only at run time. The core checks each new SP against an anchor in the
 * shadow, which holds SP at the function's entry and is the function's way back.
 */
final class DynamicFrames {
  /** The anchor lies at {@code shadow(SP + 4)}, between the function's slot and its callees'. */
  private static final int ANCHOR = 4;

  private static final int BRACKET = Registers.mask(IP, LR);

  private final Subject subject;
  private final Values values;

  private DynamicFrames(Subject subject) {
    this.subject = subject;
    values = subject.values();
  }

  static void run(Subject subject) {
    var frames = new DynamicFrames(subject);
    if (subject.reachable().stream().noneMatch(frames::isDynamic)) {
      return;
    }
    var anchor =
        new Liveness(
            subject.listing(),
            node -> frames.isDynamic(node) ? 1 : 0,
            node -> frames.startsConstantFrame(node) ? 1 : 0);
    for (Node node : subject.reachable()) {
      if (frames.isDynamic(node)
          && Registers.has(node.writes(), SP)
          && !Values.pushesOrPops(node)) {
        frames.replaceMove(node);
      }
    }
    for (Node node : subject.reachable()) {
      if (frames.startsConstantFrame(node) && anchor.after(node) != 0) {
        frames.writeAnchor(node);
      }
    }
  }

  private boolean isDynamic(Node node) {
    return node.role != Role.END
        && values.before(node) != null
        && (values.before(node).isDynamic() || values.after(node).isDynamic());
  }

  private boolean startsConstantFrame(Node node) {
    return (Registers.has(node.writes(), SP) || node.role == Role.ENTRY)
        && values.after(node) != null
        && !values.after(node).isDynamic();
  }

  private void writeAnchor(Node node) {
    int depth = -values.after(node).sp();
    if (depth < 2 * ANCHOR) {
      throw refusal(node);
    }
    Code code = subject.patches().after(node);
    Scratch scratch = subject.scratchAfter(node, code, 0);
    int entry = scratch.take();
    int shadow = scratch.take();
    code.emit(Encode.add(entry, SP, depth + scratch.pushed())).emit(subject.shadowOfSp(shadow));
    code.emit(Encode.store(4, entry, shadow, ANCHOR + scratch.pushed()));
    scratch.release();
  }

  private void replaceMove(Node node) {
    State before = values.before(node);
    if (before.isDynamic() ? before.sp() != 0 : before.sp() > -2 * ANCHOR) {
      throw refusal(node);
    }
    Code code = subject.patches().instead(node);
    if (values.after(node).isDynamic()) {
      code.emit(Encode.push(BRACKET)).note(8, NONE);
      computeInIp(node, code);
      code.call(subject.routine(Routine.STACK_MOVE)).emit(Encode.pop(BRACKET));
      return;
    }
    // The source of a move may serve: it ends up holding what it should have held.
    int register =
        node.op() instanceof Op.Alu alu && alu.formula() == Formula.MOVE
            ? alu.rm()
            : subject.scratchBefore(node, code).takeDead();
    if (register == NONE) {
      throw refusal(node);
    }
    code.emit(subject.shadowOfSp(register)).emit(Encode.load(register, register, ANCHOR));
    code.emit(Encode.add(register, register, values.after(node).sp()));
    code.emit(Encode.move(SP, register));
  }

  private void computeInIp(Node node, Code code) {
    if (node.op() instanceof Op.Memory load && isFrameLoad(load)) {
      code.emit(Encode.load(IP, load.base(), load.offset()));
      return;
    }
    if (!(node.op() instanceof Op.Alu alu)) {
      throw refusal(node);
    }
    switch (alu.formula()) {
      case MOVE -> code.emit(Encode.add(IP, alu.rm(), alu.rm() == SP ? 8 : 0));
      case ADD -> code.emit(Encode.add(IP, alu.rn(), alu.value()));
      case ADD_REGISTER -> code.emit(Encode.addRegister(IP, alu.rn(), alu.rm(), alu.value()));
      case SUBTRACT_REGISTER ->
          code.emit(Encode.subtractRegister(IP, alu.rn(), alu.rm(), alu.value()));
      default -> throw refusal(node);
    }
    code.emit(Encode.add(IP, IP, alu.rn() == SP ? 8 : 0));
  }

  /** GCC's way out of the block of a variable-length array. */
  private static boolean isFrameLoad(Op.Memory load) {
    return load.size() == 4 && load.index() == NONE && load.base() < SP;
  }

  private Refusal refusal(Node node) {
    return new Refusal(
        "stack-switch",
        new Place(subject.listing().section, node.offset),
        "This gives SP a value that is not part of the function's own frame",
        "Untrusted code can't switch or unwind stacks: use tasks, and ordinary returns");
  }
}
