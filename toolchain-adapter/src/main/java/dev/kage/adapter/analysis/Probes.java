package dev.kage.adapter.analysis;

import dev.kage.adapter.thumb.Op;
import java.util.ArrayList;
import java.util.List;

/**
 * What it takes to keep one move of SP from stepping over the stack's guard.
 *
 * @param offsets the words to touch afterwards, from the new SP, highest first
 * @param checked whether the move is too long for probes, and needs the core's check instead
 * @param unproved how far the new SP then lies below the lowest touched word
 */
public record Probes(List<Integer> offsets, boolean checked, int unproved) {
  private static final int GUARD = 64;
  private static final int LONGEST_PROBED = 512;

  /** What a callee may assume: its first push, or a gate's, still lands in the guard. */
  static final int MOST_UNPROVED = GUARD - 8;

  public static Probes of(Op op, int unprovedBefore, int move) {
    if (-move > LONGEST_PROBED) {
      return new Probes(List.of(), true, 0);
    }
    if (op instanceof Op.Memory push && push.store() && push.offset() == move) {
      int highestWord = push.offset() + push.size() - push.width();
      if (unprovedBefore - highestWord <= GUARD) {
        return new Probes(List.of(), false, 0);
      }
    }
    List<Integer> offsets = new ArrayList<>();
    int unproved = Math.max(0, unprovedBefore - move);
    while (unproved > MOST_UNPROVED) {
      unproved = Math.max(0, unproved - GUARD);
      offsets.add(unproved);
    }
    return new Probes(offsets, false, unproved);
  }
}
