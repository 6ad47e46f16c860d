package dev.kage.adapter.analysis;

import static dev.kage.adapter.thumb.Registers.NONE;

import dev.kage.adapter.analysis.Value.Kind;
import dev.kage.adapter.analysis.Value.Trust;
import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.thumb.Op;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/** Arithmetic on known values. */
public final class Evaluator {
  private final Section section;
  private final IntPredicate mediated;
  private final Map<Integer, Relocation> relocations = new HashMap<>();

  Evaluator(Section section, IntPredicate mediated) {
    this.section = section;
    this.mediated = mediated;
    for (Relocation relocation : section.relocations) {
      relocations.put(relocation.offset(), relocation);
    }
  }

  /** The lowest address that a load or store reaches. */
  public Value address(Op.Memory memory, State state) {
    Value base = state.get(memory.base()).plus(memory.offset());
    return memory.index() == NONE
        ? base
        : sum(base, state.get(memory.index()), 1 << memory.shift());
  }

  public boolean mayBeMediated(Value value) {
    return value.is(Kind.MEDIATED) || value.is(Kind.CONSTANT) && mediated.test(value.number());
  }

  Value join(Value a, Value b) {
    if (a.agreesWith(b)) {
      return a.atMost(b.trust());
    }
    return mayBeMediated(a) || mayBeMediated(b) ? Value.MEDIATED : Value.UNKNOWN;
  }

  Value literal(int offset) {
    int word = section.bytes().getInt(offset);
    Relocation relocation = relocations.get(offset);
    if (relocation == null) {
      return Value.of(Kind.CONSTANT, word);
    }
    return relocation.type() == Relocation.ABS32
        ? new Value(Kind.ADDRESS, word, relocation.symbol(), Trust.PROVED)
        : Value.UNKNOWN;
  }

  Value compute(Node node, Op.Alu alu, State state) {
    Value first = alu.rn() == NONE ? Value.UNKNOWN : operand(state, alu.rn());
    Value second = alu.rm() == NONE ? Value.UNKNOWN : operand(state, alu.rm());
    int value = alu.value();
    if (node.relocation != null) {
      var half = new Value(Kind.LOW_HALF, (short) value, node.relocation.symbol(), first.trust());
      return alu.formula() == Op.Formula.CONSTANT
          ? half
          : first.agreesWith(half)
              ? new Value(Kind.ADDRESS, half.number(), half.symbol(), half.trust())
              : Value.UNKNOWN;
    }
    return switch (alu.formula()) {
      case MOVE -> second;
      case CONSTANT -> Value.of(Kind.CONSTANT, value);
      case ADD -> first.plus(value);
      case ADD_REGISTER -> sum(first, second, 1 << value);
      case SUBTRACT_REGISTER -> sum(first, second, -1 << value);
      case TOP ->
          first.is(Kind.CONSTANT)
              ? first.withNumber(first.number() & 0xffff | value << 16)
              : Value.UNKNOWN;
      case AND -> masked(first, first.number() & value, (value | 7) == -1);
      default -> masked(first, first.number() | value, false);
    };
  }

  /** A copy of a dynamic SP says nothing, since SP may move again. */
  private static Value operand(State state, int register) {
    return state.get(register).is(Kind.DYNAMIC) ? Value.UNKNOWN : state.get(register);
  }

  /** The scanner folds only immediates, so other results are known but not proved. */
  private Value sum(Value base, Value index, int scale) {
    if (index.is(Kind.CONSTANT) && !base.is(Kind.UNKNOWN)) {
      return base.plus(index.number() * scale).atMost(Trust.KEPT).atMost(index.trust());
    }
    return mayBeMediated(base) || scale == 1 && mayBeMediated(index)
        ? Value.MEDIATED
        : Value.UNKNOWN;
  }

  private static Value masked(Value value, int result, boolean alignsToEight) {
    if (value.is(Kind.STACK) && alignsToEight) {
      return value.withNumber(result).atMost(Trust.GUESSED); // the ABI aligns the entry
    }
    if (value.is(Kind.CONSTANT)) {
      return value.withNumber(result).atMost(Trust.KEPT);
    }
    return value.is(Kind.MEDIATED) ? value : Value.UNKNOWN;
  }
}
