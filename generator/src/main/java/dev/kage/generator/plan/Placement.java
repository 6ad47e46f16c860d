package dev.kage.generator.plan;

import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Where Kage's RAM lies.
 *
 * <pre>
 * arena:            | reserve, guard | main stack | tasks' stacks |
 * protected block:  | shadow of the arena                         | protected data |
 * </pre>
 */
public record Placement(Budget budget, Range arena, Range protectedBlock, long shadowOffset) {
  public Range mainStack() {
    return new Range("main stack", arena.start() + budget.reserve(), budget.mainStack());
  }

  public Range mainGuard() {
    return new Range("guard", mainStack().start() - Budget.GUARD, Budget.GUARD);
  }

  public Range shadow() {
    return new Range("shadow", arena.start() + shadowOffset, arena.size() + Budget.ABOVE_SHADOW);
  }

  public Range protectedData() {
    return Range.between("protected data", shadow().end(), protectedBlock.end());
  }

  /** The room for protected data that the MPU's grid adds to the budget. */
  public long padding() {
    return protectedBlock.end() - shadow().start() - budget.protectedBytes();
  }

  /** The arena and the protected block, at each of their addresses. */
  List<Range> taken(Device device) {
    List<Range> taken = new ArrayList<>(device.views(arena));
    taken.addAll(device.views(protectedBlock));
    return taken;
  }

  /** The largest piece of a region that is left to the project. */
  Range remainder(Range region, Device device) {
    return region.minus(taken(device)).stream()
        .max(Comparator.comparingLong(Range::size))
        .orElse(new Range(region.name(), region.start(), 0));
  }

  /** Hardened code adds the offset with one instruction, which takes 8 bits in any position. */
  boolean hasEncodableOffset() {
    long distance = Math.abs(shadowOffset);
    return distance != 0 && distance >> Long.numberOfTrailingZeros(distance) < 256;
  }
}
