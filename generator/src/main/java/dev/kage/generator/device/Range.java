package dev.kage.generator.device;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A named stretch of the address space. */
public record Range(String name, long start, long size) {
  public static Range between(String name, long start, long end) {
    return new Range(name, start, end - start);
  }

  public long end() {
    return start + size;
  }

  public Range named(String other) {
    return new Range(other, start, size);
  }

  public boolean contains(long address) {
    return start <= address && address < end();
  }

  public boolean contains(Range other) {
    return start <= other.start && other.end() <= end();
  }

  public boolean overlaps(Range other) {
    return Math.max(start, other.start) < Math.min(end(), other.end());
  }

  /** The part of this range that lies in the other. */
  public Optional<Range> within(Range other) {
    return overlaps(other)
        ? Optional.of(between(name, Math.max(start, other.start), Math.min(end(), other.end())))
        : Optional.empty();
  }

  /** The parts of this range that lie in none of the holes, in ascending order. */
  public List<Range> minus(Collection<Range> holes) {
    List<Range> parts = new ArrayList<>();
    long from = start;
    for (Range hole : holes.stream().sorted(Comparator.comparingLong(Range::start)).toList()) {
      if (overlaps(hole)) {
        if (hole.start > from) {
          parts.add(between(name, from, hole.start));
        }
        from = Math.max(from, hole.end());
      }
    }
    if (from < end()) {
      parts.add(between(name, from, end()));
    }
    return parts;
  }

  /** The same addresses in ascending order, with ranges that touch joined under the first name. */
  public static List<Range> join(Collection<Range> ranges) {
    List<Range> joined = new ArrayList<>();
    for (Range range : ranges.stream().sorted(Comparator.comparingLong(Range::start)).toList()) {
      int last = joined.size() - 1;
      if (last >= 0 && range.start <= joined.get(last).end()) {
        Range earlier = joined.get(last);
        joined.set(
            last, between(earlier.name, earlier.start, Math.max(earlier.end(), range.end())));
      } else if (range.size > 0) {
        joined.add(range);
      }
    }
    return joined;
  }

  public static long alignUp(long value, long alignment) {
    return alignDown(value + alignment - 1, alignment);
  }

  public static long alignDown(long value, long alignment) {
    return value - Math.floorMod(value, alignment);
  }
}
