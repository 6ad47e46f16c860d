package dev.kage.generator.device;

import java.util.Optional;

/**
 * A second way to the memory at {@code target}. The MPU checks only the address that an access
 * uses, so each way has to be closed on its own. A bit-band alias has one word for each bit.
 */
public record Alias(Range range, long target, boolean bitBand) {
  public static final Alias SRAM_BITS =
      new Alias(new Range("SRAM bit-band", 0x22000000L, 0x2000000), 0x20000000L, true);
  public static final Alias PERIPHERAL_BITS =
      new Alias(new Range("peripheral bit-band", 0x42000000L, 0x2000000), 0x40000000L, true);

  /** The addresses in this alias that reach the given memory. */
  public Optional<Range> viewOf(Range memory) {
    int scale = bitBand ? 32 : 1;
    return new Range(
            memory.name(), range.start() + (memory.start() - target) * scale, memory.size() * scale)
        .within(range);
  }
}
