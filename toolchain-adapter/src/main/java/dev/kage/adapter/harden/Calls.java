package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Registers.FLAGS;
import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.analysis.State;
import dev.kage.adapter.analysis.Value.Kind;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.program.Addends;
import dev.kage.adapter.thumb.Branches;
import dev.kage.adapter.thumb.Conditions;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Op;

/** Labels the functions that pointers may lead to, and checks calls and tail calls. */
final class Calls {
  /** From a function pointer, whose Thumb bit is set, to the label. */
  private static final int LABEL_OFFSET = -5;

  private final Subject subject;

  private Calls(Subject subject) {
    this.subject = subject;
  }

  static void run(Subject subject) {
    var calls = new Calls(subject);
    for (Node node : subject.reachable()) {
      switch (node.role) {
        case ENTRY -> calls.label(node);
        case CALL -> calls.call(node);
        case TAIL_CALL -> calls.directTailCall(node);
        case EXIT -> calls.exit(node);
        default -> {}
      }
    }
  }

  static void checkLabel(Subject subject, Node node, Code code, int pointer) {
    Scratch scratch = subject.scratchBefore(node, code).except(pointer);
    int found = scratch.take();
    // An IT instruction takes no time after a 16-bit one.
    Node previous = subject.overtakable(node, bit(pointer), bit(found) | FLAGS);
    boolean early = node.role == Role.CALL && previous != null && previous.size == 2;
    (early && scratch.pushed() == 0 ? subject.patches().before(previous) : code)
        .emit(Encode.load(found, pointer, LABEL_OFFSET), Encode.compare(found, subject.label()));
    scratch.release();
    code.callIf(Conditions.NE, subject.routine(Routine.BAD_CALL));
  }

  private void label(Node entry) {
    if (entry.isAddressTaken) {
      subject.patches().label(entry, subject.label());
    }
  }

  private void call(Node node) {
    if (node.op() instanceof Op.Indirect call) {
      checkLabel(subject, node, subject.patches().before(node), call.register());
    }
  }

  private void directTailCall(Node node) {
    Symbol callee = node.relocation.symbol();
    if (!passesReturnAddress(node)) {
      int addend = Addends.get(subject.listing().section, node.relocation);
      subject.patches().instead(node).branch(true, callee, addend).emit(Encode.TRAP);
    } else if (!subject.program().definition(callee).isDefined() && callee.binding == Symbol.WEAK) {
      // The linker turns this branch into a nop.
      subject.patches().after(node).emit(Encode.TRAP);
    }
  }

  private void exit(Node node) {
    if (Returns.returnRegister(subject.values(), node) != NONE) {
      if (!subject.values().after(node).isAtEntry()) {
        throw subject.listing().unsupported(node, "This returns with SP not where it was on entry");
      }
      return;
    }
    boolean isTailCall = passesReturnAddress(node);
    Code code = subject.patches().instead(node);
    int pointer = node.op() instanceof Op.Indirect jump ? jump.register() : loadPointer(node, code);
    if (pointer != LR) {
      checkLabel(subject, node, code, pointer);
      code.emit(Branches.indirect(!isTailCall, pointer));
    }
    if (!isTailCall) {
      code.emit(Encode.TRAP);
    }
  }

  /** Turns {@code ldr pc} into a load of a dead register. */
  private int loadPointer(Node node, Code code) {
    int pointer = subject.scratchBefore(node, code).takeDead();
    boolean single = node.op() instanceof Op.Memory m && m.registers().length == 1;
    if (!single || pointer == NONE || node.size == 2 || node.instruction.bits() >>> 27 != 0x1f) {
      throw subject.listing().unsupported(node, "Kage can't tell where this jump may lead");
    }
    int bits = node.instruction.bits() & ~0xf000 | pointer << 12;
    if (node.target == null) {
      code.emit(bits);
    } else {
      code.literal(bits, node.target, node.displacement);
    }
    return pointer;
  }

  /** False where there is nothing to return to, as in start-up code; the jump is then a call. */
  private boolean passesReturnAddress(Node node) {
    State state = subject.values().after(node);
    if (state.get(LR).is(Kind.RETURN) && state.isAtEntry() && !popsTarget(node)) {
      return true;
    }
    boolean lost = state.get(LR).is(Kind.LINK) && !state.holdsReturnAddress();
    if ((lost || subject.values().inStartUp(node)) && !popsTarget(node)) {
      return false;
    }
    throw subject
        .listing()
        .unsupported(node, "This leaves the function other than by a return or a tail call");
  }

  private static boolean popsTarget(Node node) {
    return node.op() instanceof Op.Memory m && m.writeback() != 0;
  }
}
