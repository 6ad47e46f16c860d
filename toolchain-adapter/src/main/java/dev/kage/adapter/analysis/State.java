package dev.kage.adapter.analysis;

import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.SP;

import dev.kage.adapter.analysis.Value.Kind;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What is known at one point of a function.
 *
 * @param slots stack words by their offset from the entry; only those that hold something of note
 * @param unproved how far SP may lie below the lowest address known to be inside the stack
 */
public record State(Value[] registers, SortedMap<Integer, Value> slots, int unproved) {
  static State atEntry() {
    Value[] registers = new Value[16];
    Arrays.fill(registers, Value.UNKNOWN);
    registers[SP] = Value.of(Kind.STACK, 0);
    registers[LR] = Value.RETURN;
    return new State(registers, new TreeMap<>(), Probes.MOST_UNPROVED);
  }

  public Value get(int register) {
    return registers[register];
  }

  public boolean isDynamic() {
    return registers[SP].is(Kind.DYNAMIC);
  }

  /** SP's distance from the entry, or in a dynamic frame from the anchored SP. Never positive. */
  public int sp() {
    return registers[SP].number();
  }

  public boolean isAtEntry() {
    return !isDynamic() && sp() == 0;
  }

  public boolean holdsReturnAddress() {
    for (Value value : registers) {
      if (value.is(Kind.RETURN)) {
        return true;
      }
    }
    return savedReturnAddress();
  }

  public boolean savedReturnAddress() {
    for (Value value : slots.values()) {
      if (value.is(Kind.RETURN)) {
        return true;
      }
    }
    return false;
  }
}
