package dev.kage.generator.plan.mpu;

import dev.kage.generator.device.Range;
import java.util.ArrayList;
import java.util.List;

/**
 * An Armv7-M MPU region that holds data, and so is never executable.
 *
 * @param size a power of two that divides {@code base}
 * @param disabled a bit for each eighth that the region leaves out
 */
public record Region(long base, long size, int disabled, Access access, Attributes attributes) {
  private static final long EXECUTE_NEVER = 1 << 28;

  /**
   * Uses no eighths where a smaller region does the same. QEMU lets an access to a disabled eighth
   * decide for its whole 1 KB page, and would then miss a guard in that page.
   */
  public Region {
    int enabled = ~disabled & 0xFF;
    int count = Integer.bitCount(enabled);
    int first = Integer.numberOfTrailingZeros(enabled);
    if (Integer.bitCount(count) == 1
        && first % count == 0
        && enabled >> first == (1 << count) - 1) {
      base += first * size / 8;
      size = count * size / 8;
      disabled = 0;
    }
  }

  public long rasr() {
    return EXECUTE_NEVER
        | access.bits << 24
        | attributes.bits() << 16
        | disabled << 8
        | Long.numberOfTrailingZeros(size) - 1 << 1
        | 1;
  }

  public List<Range> ranges() {
    return ranges(base, (int) rasr());
  }

  /** The addresses that a region with these register values applies to. */
  public static List<Range> ranges(long base, int rasr) {
    long size = 2L << (rasr >> 1 & 0x1F);
    List<Range> eighths = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      if ((rasr & 1) != 0 && (size < 256 || (rasr >> 8 + i & 1) == 0)) {
        eighths.add(new Range("", Range.alignDown(base, size) + i * size / 8, size / 8));
      }
    }
    return Range.join(eighths);
  }
}
