package dev.kage.adapter.debug;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Replacements that change a section's size, and where they leave its other bytes. */
final class Splices {
  private record Splice(int from, int to, byte[] bytes) implements Comparable<Splice> {
    @Override
    public int compareTo(Splice other) {
      return Integer.compare(from, other.from);
    }
  }

  private final List<Splice> splices = new ArrayList<>();

  /** How much the first {@code i} splices add to the size. */
  private int[] growth = {0};

  void add(int from, int to, byte[] bytes) {
    splices.add(new Splice(from, to, bytes));
  }

  boolean isEmpty() {
    return splices.isEmpty();
  }

  /** Call this after the last {@link #add}. It returns false if two splices overlap. */
  boolean settle() {
    Collections.sort(splices);
    growth = new int[splices.size() + 1];
    int reached = 0;
    for (int i = 0; i < splices.size(); i++) {
      Splice splice = splices.get(i);
      if (splice.from < reached) {
        return false;
      }
      reached = splice.to;
      growth[i + 1] = growth[i] + splice.bytes.length - (splice.to - splice.from);
    }
    return true;
  }

  int moved(int offset) {
    return offset + growth[countBefore(offset)];
  }

  /** Whether any of the bytes in {@code [from, to)} is replaced. */
  boolean touches(int from, int to) {
    int next = countBefore(from);
    return next < splices.size() && splices.get(next).from < to;
  }

  byte[] applyTo(byte[] data) {
    byte[] result = new byte[moved(data.length)];
    int copied = 0;
    for (int i = 0; i < splices.size(); i++) {
      Splice splice = splices.get(i);
      System.arraycopy(data, copied, result, copied + growth[i], splice.from - copied);
      System.arraycopy(splice.bytes, 0, result, splice.from + growth[i], splice.bytes.length);
      copied = splice.to;
    }
    System.arraycopy(data, copied, result, moved(copied), data.length - copied);
    return result;
  }

  /** How many splices end at or before an offset. */
  private int countBefore(int offset) {
    int low = 0;
    int high = splices.size();
    while (low < high) {
      int middle = low + high >>> 1;
      if (splices.get(middle).to <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
