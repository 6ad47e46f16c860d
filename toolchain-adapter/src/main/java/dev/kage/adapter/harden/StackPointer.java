package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Registers.IP;
import static dev.kage.adapter.thumb.Registers.SP;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.analysis.Probes;
import dev.kage.adapter.analysis.State;
import dev.kage.adapter.analysis.Values;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;

/**
 * Makes each move of SP that can be a constant into one, so that a corrupted frame pointer moves
 * nothing, and keeps those moves from stepping over the guard.
 */
final class StackPointer {
  private StackPointer() {}

  static void run(Subject subject) {
    for (Node node : subject.reachable()) {
      if (!Registers.has(node.writes(), SP)) {
        continue;
      }
      State before = subject.values().before(node);
      State after = subject.values().after(node);
      boolean pushesOrPops = Values.pushesOrPops(node);
      boolean doesMore =
          pushesOrPops
              ? node.op() instanceof Op.Memory m && Registers.has(m.transferred(), SP)
              : node.writes() != bit(SP);
      if (doesMore || after.sp() > 0 || after.sp() % 4 != 0) {
        throw subject.listing().unsupported(node, "This moves SP out of the function's own frame");
      }
      if (pushesOrPops || !before.isDynamic() && !after.isDynamic()) {
        int move = after.sp() - before.sp();
        if (!pushesOrPops && !isImmediate(node.op())) {
          subject.patches().instead(node).emit(Encode.add(SP, SP, move));
        }
        guard(subject, node, Probes.of(node.op(), before.unproved(), move), move);
      }
    }
  }

  private static boolean isImmediate(Op op) {
    return op instanceof Op.Alu alu && alu.formula() == Op.Formula.ADD && alu.rn() == SP;
  }

  private static void guard(Subject subject, Node node, Probes probes, int move) {
    if (probes.checked()) {
      Code code = subject.patches().before(node);
      Scratch scratch = subject.scratchBefore(node, code);
      scratch.claim(IP);
      scratch.freeLink();
      code.emit(Encode.add(IP, SP, move + scratch.pushed()));
      code.call(subject.routine(Routine.STACK_CHECK));
      scratch.release();
    } else if (!probes.offsets().isEmpty()) {
      Code code = subject.patches().after(node);
      // A new frame holds nothing yet, so a store may probe it; a push has filled its own.
      int loaded = Values.pushesOrPops(node) ? deadAfter(subject, node) : Registers.NONE;
      for (int offset : probes.offsets()) {
        code.emit(
            loaded == Registers.NONE
                ? Encode.store(4, 0, SP, offset)
                : Encode.load(loaded, SP, offset));
      }
    }
  }

  private static int deadAfter(Subject subject, Node node) {
    int register = subject.scratchAfter(node, null, 0).takeDead();
    if (register == Registers.NONE) {
      throw subject.listing().unsupported(node, "This push leaves no register to probe the stack");
    }
    return register;
  }
}
