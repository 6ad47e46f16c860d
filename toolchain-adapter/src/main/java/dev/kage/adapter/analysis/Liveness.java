package dev.kage.adapter.analysis;

import dev.kage.adapter.flow.Listing;
import dev.kage.adapter.flow.Node;
import java.util.function.ToIntFunction;

/** Which of a set of resources may still be read, before and after each node. */
public final class Liveness {
  private final int[] before;
  private final int[] after;

  public Liveness(Listing listing, ToIntFunction<Node> reads, ToIntFunction<Node> writes) {
    int count = listing.nodes.size();
    before = new int[count];
    after = new int[count];
    int[] kept = new int[count];
    for (Node node : listing.nodes) {
      before[node.index] = reads.applyAsInt(node);
      kept[node.index] = ~writes.applyAsInt(node);
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = count - 1; i >= 0; i--) {
        int live = 0;
        for (Node successor : listing.nodes.get(i).successors) {
          live |= before[successor.index];
        }
        changed |= live != after[i];
        after[i] = live;
        before[i] |= live & kept[i];
      }
    }
  }

  /** Counts what the other counts as well. */
  public void add(Liveness other) {
    for (int i = 0; i < before.length; i++) {
      before[i] |= other.before[i];
      after[i] |= other.after[i];
    }
  }

  public int before(Node node) {
    return before[node.index];
  }

  public int after(Node node) {
    return after[node.index];
  }
}
