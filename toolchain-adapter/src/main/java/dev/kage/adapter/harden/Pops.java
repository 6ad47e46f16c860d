package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.SP;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.analysis.Value.Kind;
import dev.kage.adapter.analysis.Values;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;

/** Pops whose last word is the return address, which hardened code never takes from there. */
final class Pops {
  private Pops() {}

  /** Whether the node ends the frame by popping the return address into LR or PC. */
  static boolean popsReturn(Values values, Node node) {
    if (!(node.op() instanceof Op.Memory pop)
        || values.before(node) == null
        || !Values.pushesOrPops(node)
        || pop.store()
        || pop.offset() != 0
        || pop.writeback() != pop.size()) {
      return false;
    }
    int last = pop.registers()[pop.registers().length - 1];
    return last >= LR
        && (pop.transferred() & Registers.mask(LR, PC)) == bit(last)
        && values.after(node).isAtEntry()
        && values.after(node).get(last).is(Kind.RETURN);
  }

  /** Whether LR has held the return address all the way to such a pop, which needs no slot then. */
  static boolean keepsLink(Values values, Node node) {
    return popsReturn(values, node) && values.before(node).get(LR).isProved(Kind.RETURN);
  }

  /**
   * Replaces the pop by the quickest way to restore the other registers.
   *
   * @param spare a register that may receive the return address, or {@code NONE}
   */
  static Code withoutReturn(Subject subject, Node node, int spare) {
    Op.Memory pop = (Op.Memory) node.op();
    int others = pop.transferred() & ~Registers.mask(LR, PC);
    int[] list = Registers.list(others);
    Code code = subject.patches().instead(node);
    if (list.length == 0) {
      code.emit(Encode.add(SP, SP, pop.size()));
    } else if (list.length <= 2) {
      code.emit(Encode.popSkipping(list, pop.size()));
    } else if (spare > list[list.length - 1]) {
      code.emit(Encode.pop(others | bit(spare)));
    } else {
      code.emit(Encode.pop(others)).note(4 - pop.size(), NONE).emit(Encode.add(SP, SP, 4));
    }
    return code.notePopped();
  }
}
