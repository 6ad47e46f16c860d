package dev.kage.adapter.debug;

import dev.kage.adapter.elf.Section;
import dev.kage.adapter.layout.OffsetMap;

/**
 * A word of a debug section that holds an address. It follows the start of what it pointed at
 * unless a reader, knowing better, points it elsewhere. Offsets count from the start of the target.
 */
final class Address {
  private static final int UNDECIDED = -1;

  /** Null if the address is not in this object. */
  final Section target;

  /** Null if the target stays as it is. */
  final OffsetMap map;

  final int old;
  private int now = UNDECIDED;

  Address(Section target, OffsetMap map, int old) {
    this.target = target;
    this.map = map;
    this.old = old;
  }

  boolean moves() {
    return map != null;
  }

  int now() {
    return now == UNDECIDED ? start(old) : now;
  }

  void pointAt(int offset) {
    now = offset;
  }

  /** Makes this the address after an instruction, as a return address is. */
  void pointAtEnd() {
    if (moves()) {
      now = end(old);
    }
  }

  /** Makes another address the end of a range that begins here. */
  void endAt(Address end) {
    if (moves() && end.target == target) {
      end.now = endOfRange(old, end.old);
    }
  }

  /** The new length of a range that begins here. */
  int length(int oldLength) {
    return oldLength == 0 ? 0 : Math.max(0, end(old + oldLength) - now());
  }

  /** The new end of the range between two old offsets. An empty range stays empty. */
  int endOfRange(int from, int to) {
    return from == to ? start(from) : Math.max(start(from), end(to));
  }

  int start(int offset) {
    return isInsideCall(offset) ? end(offset) : map.start(clamped(offset));
  }

  int end(int offset) {
    return isInsideCall(offset) ? map.end(clamped(offset + 1)) - 1 : map.end(clamped(offset));
  }

  int effect(int offset) {
    return map.effect(clamped(offset));
  }

  /** GCC says that a call clobbers a variable by ending its range at the return address less 1. */
  private boolean isInsideCall(int offset) {
    return (offset & 1) != 0 && offset < target.size();
  }

  /** Assemblers overstate the size of a function whose code starts before its symbol. */
  private int clamped(int offset) {
    return Math.max(0, Math.min(offset, target.size()));
  }
}
