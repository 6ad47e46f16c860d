package dev.kage.adapter.harden;

import dev.kage.adapter.flow.Node;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Op;

/**
 * A jump to a bootloader starts by loading its SP into MSP. The core takes over there: it finds the
 * bootloader by that value, among those that the user has listed, and enters it through a reset.
 */
final class Departures {
  private Departures() {}

  static void run(Subject subject) {
    for (Node node : subject.reachable()) {
      if (node.op() instanceof Op.MainStack load) {
        Code code = subject.patches().instead(node);
        // The core has given the reset handler its stack already.
        if (!subject.values().inStartUp(node)) {
          code.emit(Encode.move(0, load.register()));
          code.call(subject.routine(Routine.LEAVE_BY_STACK));
        }
      }
    }
  }
}
