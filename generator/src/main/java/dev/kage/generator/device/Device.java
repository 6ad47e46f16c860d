package dev.kage.generator.device;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The facts about one processor of one chip.
 *
 * @param peripherals the address of each peripheral's registers
 * @param guards in the order in which they apply: the first that holds an address decides
 */
public record Device(
    String name,
    String cpu,
    int mpuRegions,
    int irqCount,
    List<Range> flash,
    Erasure erasure,
    List<Bank> ram,
    List<Alias> aliases,
    Map<String, Long> peripherals,
    Map<String, Integer> interrupts,
    List<Guard> guards) {

  /**
   * The distance from the first bank of flash to a second, and the smallest unit of erasure. Then
   * the option bits that choose between one bank and two, and those that let either bank boot.
   */
  public record Erasure(
      long bankSize, long pageSize, long bankOption, long dualBootMask, long dualBootValue) {}

  /**
   * A bank of RAM.
   *
   * @param spare projects tend to leave it idle
   * @param isolated the Ethernet DMA can't reach it, even through another bus master
   */
  public record Bank(Range range, boolean spare, boolean isolated) {
    /** Whether it hangs on the processor alone, where the general DMA controllers have no path. */
    public boolean beyondDma() {
      return spare && range.name().matches("CCMRAM|DTCM");
    }
  }

  /**
   * Registers whose writes go to a policy of the trusted core.
   *
   * @param risk the name by which the user can lift the guard, or empty
   */
  public record Guard(Range range, String policy, long argument, String risk) {}

  /** The Cortex-M7 has caches, and no bit-banding. */
  public boolean isCortexM7() {
    return cpu.equals("cortex-m7");
  }

  public boolean mayHaveFpu() {
    return !cpu.equals("cortex-m3");
  }

  /** The chip's aliases and the processor's. */
  public List<Alias> allAliases() {
    List<Alias> all = new ArrayList<>(aliases);
    if (!isCortexM7()) {
      all.addAll(List.of(Alias.SRAM_BITS, Alias.PERIPHERAL_BITS));
    }
    return all;
  }

  /** Every range whose bytes are those of {@code memory}, itself included. */
  public List<Range> views(Range memory) {
    List<Range> views = new ArrayList<>(List.of(memory));
    for (Alias alias : aliases) {
      long shift = alias.target() - alias.range().start();
      alias.viewOf(memory).ifPresent(views::add);
      memory
          .within(alias.range())
          .ifPresent(part -> views.add(new Range(part.name(), part.start() + shift, part.size())));
    }
    return views;
  }
}
