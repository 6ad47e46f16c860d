package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.SP;

import dev.kage.adapter.analysis.State;
import dev.kage.adapter.analysis.Value;
import dev.kage.adapter.analysis.Value.Kind;
import dev.kage.adapter.analysis.Value.Trust;
import dev.kage.adapter.analysis.Values;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.program.Place;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Op.Access;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Decides for each store whether it can be shown harmless, and else makes it unprivileged. */
final class Stores {
  private final Subject subject;
  private final Map<Node, Boolean> mediatedFunctions = new HashMap<>();

  /** The stores to make unprivileged that need no policy, in order. */
  private final List<Node> ordinary = new ArrayList<>();

  private Stores(Subject subject) {
    this.subject = subject;
  }

  static void run(Subject subject) {
    var stores = new Stores(subject);
    for (Node node : subject.reachable()) {
      if (node.op() instanceof Op.Memory store && store.store()) {
        stores.harden(node, store);
      }
    }
    Writebacks.merge(subject.listing(), stores.ordinary)
        .forEach((node, store) -> UnprivilegedStore.replace(subject, node, store, false));
  }

  private void harden(Node node, Op.Memory store) {
    State state = subject.values().before(node);
    Value address = subject.values().evaluator.address(store, state);
    boolean simple =
        store.access() == Access.PLAIN && store.registers().length == 1 && store.writeback() == 0;
    if (store.access() == Access.EXCLUSIVE) {
      probeExclusive(node, store);
    } else if (Values.pushesOrPops(node)
        && store.writeback() > 0
        && store.access() == Access.PLAIN
        && isInFrame(address, store, state)) {
      storeThenRelease(node, store);
    } else if (Values.pushesOrPops(node)) {
      if (store.offset() != store.writeback() || store.offset() + store.size() > 0) {
        throw subject.listing().unsupported(node, "This store moves SP, but is not a push");
      }
    } else if (isInFrame(address, store, state) && store.base() == SP && store.index() == NONE
        || address.trust() == Trust.PROVED && isHarmless(address, store)) {
      return;
    } else if (isInFrame(address, store, state) && simple && address.number() - state.sp() < 4096) {
      // The frame pointer can be corrupted but SP can't, and this form is the shorter.
      int offset = address.number() - state.sp();
      subject.patches().instead(node).emit(storeAt(store, SP, offset));
    } else if (address.is(Kind.CONSTANT) && simple && isHarmless(address, store)) {
      rebuildAddress(node, store, address.number());
    } else if (mayBeMediated(node, address)) {
      UnprivilegedStore.replace(subject, node, store, true);
    } else {
      ordinary.add(node);
    }
  }

  private static boolean isInFrame(Value address, Op.Memory store, State state) {
    return address.is(Kind.STACK)
        && address.trust() != Trust.GUESSED
        && !state.isDynamic()
        && address.number() >= state.sp()
        && address.number() + store.size() <= 0;
  }

  private boolean isHarmless(Value address, Op.Memory store) {
    if (address.is(Kind.CONSTANT)) {
      return subject.plan().isHarmless(address.number(), store.size());
    }
    if (!address.is(Kind.ADDRESS)) {
      return false;
    }
    Symbol variable = subject.program().definition(address.symbol());
    int offset = variable.value + address.number();
    return variable.section != null
        && (variable.section.name.startsWith(".data") || variable.section.name.startsWith(".bss"))
        && variable.section.has(Section.WRITE)
        && offset >= 0
        && offset <= variable.section.size() - store.size();
  }

  private boolean mayBeMediated(Node node, Value address) {
    if (subject.values().evaluator.mayBeMediated(address)) {
      return true;
    }
    return address.is(Kind.UNKNOWN)
        && mediatedFunctions.computeIfAbsent(node.function, this::drivesMediatedRegisters);
  }

  private boolean drivesMediatedRegisters(Node function) {
    var section = subject.listing().section;
    Symbol name = subject.program().symbolAt(new Place(section, function.offset));
    String source = subject.program().owner(section).stem();
    return subject.plan().mediatedSources().matcher(source).matches()
        || name != null && subject.plan().mediatedFunctions().matcher(name.name).matches();
  }

  /** Clang merges a last store to the frame with the frame's release: {@code str r0, [sp], #4}. */
  private void storeThenRelease(Node node, Op.Memory store) {
    Code code = subject.patches().instead(node);
    int offset = store.offset();
    for (int register : store.registers()) {
      code.emit(Encode.store(store.width(), register, SP, offset));
      offset += store.width();
    }
    code.emit(Encode.add(SP, SP, store.writeback()));
  }

  /** For an address that crossed a call: making it again is much cheaper than mediation. */
  private void rebuildAddress(Node node, Op.Memory store, int address) {
    Code code = subject.patches().instead(node);
    Scratch scratch = subject.scratchBefore(node, code);
    int base = scratch.take();
    code.emit(Encode.constant(base, address & ~0xfff)).emit(storeAt(store, base, address & 0xfff));
    scratch.release();
  }

  private static int storeAt(Op.Memory store, int base, int offset) {
    return Encode.store(store.width(), store.registers()[0], base, offset);
  }

  /** {@code strex} has no unprivileged form. Its status register is free for a probe before it. */
  private void probeExclusive(Node node, Op.Memory store) {
    int status = Integer.numberOfTrailingZeros(node.writes());
    Code code = subject.patches().instead(node);
    if (store.offset() <= 255) {
      code.emit(Encode.loadUnprivileged(store.width(), status, store.base(), store.offset()));
      code.emit(node.instruction.bits());
      return;
    }
    Scratch scratch = subject.scratchBefore(node, code);
    int base = scratch.take();
    int offset = store.offset() + (store.base() == SP ? scratch.pushed() : 0);
    code.emit(Encode.add(base, store.base(), offset));
    code.emit(Encode.loadUnprivileged(store.width(), status, base, 0));
    code.emit(Encode.storeExclusive(status, store.registers()[0], base));
    scratch.release();
  }
}
