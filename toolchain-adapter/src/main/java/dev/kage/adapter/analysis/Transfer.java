package dev.kage.adapter.analysis;

import static dev.kage.adapter.thumb.Registers.IP;
import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.SP;

import dev.kage.adapter.analysis.Value.Kind;
import dev.kage.adapter.analysis.Value.Trust;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.SortedMap;
import java.util.TreeMap;

/** What one node does to the known values, with the effects of its own hardening included. */
final class Transfer {
  private final Evaluator evaluator;
  private final Node node;
  private final State in;
  private final Value[] out;
  private SortedMap<Integer, Value> slots;

  private Transfer(Evaluator evaluator, Node node, State in) {
    this.evaluator = evaluator;
    this.node = node;
    this.in = in;
    out = in.registers().clone();
    slots = in.slots();
  }

  static State apply(Evaluator evaluator, Node node, State in, boolean inStartUp) {
    return node.instruction == null ? in : new Transfer(evaluator, node, in).run(inStartUp);
  }

  private State run(boolean inStartUp) {
    for (int register : Registers.list(node.writes() & 0xffff)) {
      out[register] = Value.UNKNOWN;
    }
    if (node.role == Role.CALL) {
      crossCall();
      out[0] = out[1] = out[2] = out[3] = out[IP] = Value.UNKNOWN;
    }
    if (node.role == Role.CALL || node.role == Role.LOCAL_CALL) {
      out[LR] = Value.LINK;
    } else if (node.op() instanceof Op.Memory memory) {
      access(memory);
    } else if (node.op() instanceof Op.Alu alu && alu.rd() != NONE) {
      out[alu.rd()] = evaluator.compute(node, alu, in);
    }
    int unproved = Registers.has(node.writes(), SP) ? moveStack(inStartUp) : in.unproved();
    if (Registers.has(node.writes(), LR) && out[LR].is(Kind.RETURN) && out[SP].is(Kind.STACK)) {
      out[LR] = Value.RETURN; // reloaded from the shadow, if need be
    }
    return new State(out, slots, unproved);
  }

  private void crossCall() {
    for (int register = 0; register < PC; register++) {
      out[register] = register == SP ? out[SP] : out[register].atMost(Trust.KEPT);
    }
  }

  private void access(Op.Memory memory) {
    Value address = memory.base() == PC ? Value.UNKNOWN : evaluator.address(memory, in);
    boolean words = memory.width() == 4 && memory.access() != Op.Access.FLOATING;
    for (int i = 0; i < memory.registers().length; i++) {
      int register = memory.registers()[i];
      int offset = address.number() + i * memory.width();
      if (memory.store() && address.is(Kind.STACK)) {
        store(offset & ~3, words ? in.get(register) : Value.UNKNOWN, memory.base() == SP);
      } else if (!memory.store() && words && memory.base() == PC) {
        out[register] = evaluator.literal(node.target.offset + node.displacement + 4 * i);
      } else if (!memory.store() && words && address.is(Kind.STACK)) {
        out[register] = slots.getOrDefault(offset, Value.UNKNOWN);
      }
    }
    if (memory.writeback() != 0) {
      out[memory.base()] = in.get(memory.base()).plus(memory.writeback());
    }
  }

  private void store(int offset, Value value, boolean throughSp) {
    Value old = slots.get(offset);
    // A stray pointer to the return address is the attack, not a new meaning for the slot.
    if (old != null && old.is(Kind.RETURN) && !throughSp) {
      return;
    }
    boolean tracked = value.is(Kind.RETURN) || value.is(Kind.STACK);
    if (tracked || evaluator.mayBeMediated(value)) {
      slots = new TreeMap<>(slots);
      slots.put(offset, tracked ? value.atMost(Trust.GUESSED) : Value.MEDIATED);
    } else if (old != null) {
      slots = new TreeMap<>(slots);
      slots.remove(offset);
    }
  }

  private int moveStack(boolean inStartUp) {
    Value sp = out[SP];
    if (inStartUp
        && (sp.is(Kind.CONSTANT) || sp.is(Kind.ADDRESS) || sp.is(Kind.UNKNOWN) && in.isAtEntry())) {
      out[SP] = in.get(SP);
      return in.unproved();
    }
    if (sp.is(Kind.STACK)) {
      out[SP] = Value.of(Kind.STACK, sp.number());
      if (!slots.isEmpty() && slots.firstKey() < sp.number()) {
        slots = new TreeMap<>(slots.tailMap(sp.number()));
      }
      return in.isDynamic()
          ? Probes.MOST_UNPROVED
          : Probes.of(node.op(), in.unproved(), sp.number() - in.sp()).unproved();
    }
    if (Values.pushesOrPops(node) && in.isDynamic()) {
      return Probes.of(node.op(), in.unproved(), sp.number() - in.sp()).unproved();
    }
    crossCall();
    out[SP] = Value.of(Kind.DYNAMIC, 0);
    return 0;
  }
}
