package dev.kage.generator.plan.mpu;

import dev.kage.generator.device.Range;
import java.util.ArrayList;
import java.util.List;

/**
 * Regions in the order of their numbers, so that a later one overrides an earlier one.
 *
 * @param cost the price of the regions, and of the wishes that they leave unmet
 */
public record Table(List<Region> regions, double cost) {
  /** What unprivileged stores can write. */
  public List<Range> open() {
    List<Range> open = new ArrayList<>();
    for (Region region : regions) {
      List<Range> covered = region.ranges();
      open =
          new ArrayList<>(open.stream().flatMap(range -> range.minus(covered).stream()).toList());
      if (region.access() == Access.OPEN) {
        open.addAll(covered);
      }
    }
    return Range.join(open);
  }
}
