package dev.kage.adapter.harden;

import dev.kage.adapter.analysis.State;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.layout.Frame;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Describes each frame that {@code longjmp} or an exception may pass through or land in, so that
 * the core can follow the shadow stack there and refuse any other destination.
 */
final class Unwinding {
  private static final Pattern SETJMP = Pattern.compile("_?(sig)?setjmp");

  /** Leaves room for hardening in the 16 bits of an entry's size. */
  private static final int LONGEST_RUN = 8192;

  private Unwinding() {}

  /** Whether the node is a call whose frame gets described, which needs its return slot. */
  static boolean passes(Subject subject, Node node) {
    State state = subject.values().before(node);
    return subject.unwindable()
        && node.role == Role.CALL
        && state != null
        && state.savedReturnAddress()
        && (state.isDynamic() ? state.sp() == 0 : state.sp() >= -Frame.DEEPEST);
  }

  static void run(Subject subject) {
    if (!subject.unwindable()) {
      return;
    }
    List<Node> setjmps = subject.reachable().stream().filter(Unwinding::isSetjmp).toList();
    Frame run = null;
    for (Node node : subject.reachable()) {
      Frame frame = passes(subject, node) ? frame(subject, node, setjmps) : null;
      if (run != null && frame != null && continues(run, frame)) {
        run = new Frame(run.first(), node, run.depth(), run.landings());
      } else if (frame != null || mayBecomeCall(node)) {
        subject.patches().describe(run);
        run = frame;
      }
    }
    subject.patches().describe(run);
  }

  private static Frame frame(Subject subject, Node call, List<Node> setjmps) {
    State state = subject.values().before(call);
    List<Node> landings = new ArrayList<>(call.cases);
    for (Node setjmp : setjmps) {
      State there = subject.values().before(setjmp);
      if (setjmp.function == call.function && (state.isDynamic() || there.isDynamic())) {
        throw subject
            .listing()
            .unsupported(setjmp, "A function that calls setjmp can't have a frame of varying size");
      }
      if (setjmp.function == call.function && there.sp() == state.sp()) {
        landings.add(subject.listing().next(setjmp));
      }
    }
    return new Frame(call, call, -state.sp(), landings);
  }

  private static boolean continues(Frame run, Frame next) {
    return run.depth() == next.depth()
        && run.landings().equals(next.landings())
        && next.last().offset - run.first().offset < LONGEST_RUN;
  }

  private static boolean mayBecomeCall(Node node) {
    return node.role == Role.CALL
        || node.role == Role.TAIL_CALL
        || node.op() instanceof Op.MainStack
        || node.op() instanceof Op.Indirect jump && jump.register() != Registers.LR;
  }

  private static boolean isSetjmp(Node node) {
    return node.role == Role.CALL
        && node.relocation != null
        && SETJMP.matcher(node.relocation.symbol().name).matches();
  }
}
