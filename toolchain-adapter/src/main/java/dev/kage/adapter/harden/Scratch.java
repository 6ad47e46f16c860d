package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Registers.IP;
import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.SP;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.analysis.State;
import dev.kage.adapter.analysis.Value;
import dev.kage.adapter.analysis.Value.Kind;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.layout.Code;
import dev.kage.adapter.thumb.Encode;
import dev.kage.adapter.thumb.Registers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Lends registers to added code: dead ones where there are any, else ones saved on the stack, else
 * ones whose value can be made again.
 */
final class Scratch {
  /** Debuggers least often show a variable in the first two. */
  private static final int[] PREFERENCE = {IP, LR, 3, 2, 1, 0, 4, 5, 6, 8, 9, 10, 11, 7};

  private final Subject subject;
  private final Node node;
  private final Code code;
  private final int live;
  private final State state;
  private final Deque<Integer> spilled = new ArrayDeque<>();
  private final List<Integer> remade = new ArrayList<>();
  private int reserved;
  private int linkKeeper = NONE;

  Scratch(Subject subject, Node node, Code code, int live, int reserved, State state) {
    this.subject = subject;
    this.node = node;
    this.code = code;
    this.live = live;
    this.reserved = reserved;
    this.state = state;
  }

  Scratch except(int register) {
    reserved |= bit(register);
    return this;
  }

  /**
   * A dead register, or {@code NONE}; if possible, one that the instruction before leaves alone.
   */
  int takeDead() {
    Node previous = subject.listing().previous(node);
    int register = takeOutside(live | reserved | previous.reads() | previous.writes());
    return register != NONE ? register : takeOutside(live | reserved);
  }

  private int takeOutside(int busy) {
    for (int register : PREFERENCE) {
      if (!Registers.has(busy, register)) {
        except(register);
        return register;
      }
    }
    return NONE;
  }

  int take() {
    int dead = takeDead();
    if (dead != NONE) {
      return dead;
    }
    for (int register = 0; register <= LR; register++) {
      // What goes through the stack can be changed there, so no proof may rest on it.
      if (!Registers.has(reserved, register) && !state.get(register).isProved()) {
        return claim(register);
      }
    }
    for (int register = 0; register < SP; register++) {
      if (!Registers.has(reserved, register) && canRemake(state.get(register))) {
        remade.add(register);
        except(register);
        return register;
      }
    }
    throw subject.listing().unsupported(node, "This leaves no register for hardening to use");
  }

  /** A relocation's addend has 16 bits here. */
  private static boolean canRemake(Value value) {
    return value.isProved(Kind.CONSTANT)
        || value.isProved(Kind.ADDRESS) && value.number() == (short) value.number();
  }

  /** Takes one particular register. */
  int claim(int register) {
    except(register);
    if (Registers.has(live, register)) {
      spilled.push(register);
      code.emit(Encode.push(bit(register))).note(pushed(), linkKeeper);
    }
    return register;
  }

  /**
   * Frees LR for a call to a routine that preserves all else. Call it after all other takes.
   *
   * @return the register that stands in for LR until the release
   */
  int freeLink() {
    if (Registers.has(live, LR)) {
      linkKeeper = except(LR).take();
      code.emit(Encode.move(linkKeeper, LR)).note(pushed(), linkKeeper);
    }
    return linkKeeper;
  }

  /** How far borrowing has moved SP down. */
  int pushed() {
    return 4 * spilled.size();
  }

  void release() {
    if (linkKeeper != NONE) {
      code.emit(Encode.move(LR, linkKeeper)).note(pushed(), NONE);
    }
    for (int register : remade) {
      Value value = state.get(register);
      if (value.is(Kind.CONSTANT)) {
        code.emit(Encode.constant(register, value.number()));
      } else {
        code.address(register, value.symbol(), value.number());
      }
    }
    while (!spilled.isEmpty()) {
      code.emit(Encode.pop(bit(spilled.pop()))).note(pushed(), NONE);
    }
  }
}
