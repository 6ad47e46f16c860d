package dev.kage.generator.plan.mpu;

import dev.kage.generator.device.Range;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** A demand for every address. A later demand replaces earlier ones. */
public final class AddressMap {
  static final long SIZE = 1L << 32;

  private final NavigableMap<Long, Demand> starts = new TreeMap<>();

  public AddressMap() {
    // The default memory map changes every 512 MB.
    for (long start = 0; start < SIZE; start += SIZE / 8) {
      starts.put(start, Demand.VOID);
    }
  }

  public void put(Range range, Demand demand) {
    change(range, earlier -> demand);
  }

  public void change(Range range, UnaryOperator<Demand> change) {
    starts.putIfAbsent(range.end(), at(range.end()));
    starts.putIfAbsent(range.start(), at(range.start()));
    starts.subMap(range.start(), range.end()).replaceAll((start, demand) -> change.apply(demand));
  }

  Demand at(long address) {
    return starts.floorEntry(address).getValue();
  }

  /** The first address above this one where the demand may differ. */
  long nextChange(long address) {
    Long next = starts.higherKey(address);
    return next == null ? SIZE : next;
  }

  Collection<Demand> demands() {
    return starts.values();
  }
}
