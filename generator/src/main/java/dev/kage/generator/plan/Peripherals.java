package dev.kage.generator.plan;

import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The chip's peripherals, as one project uses them. */
record Peripherals(Device device, Set<String> enabled, List<Device.Guard> guards) {
  static final List<Range> BUSES =
      List.of(
          new Range("peripherals", 0x40000000L, 0x20000000),
          new Range("memory controllers", 0xA0000000L, 0x20000000));

  /** Every project writes these, though seldom, and mostly at constant addresses. */
  private static final Set<String> SYSTEM = Set.of("RCC", "PWR", "EXTI", "SYSCFG", "AFIO", "FLASH");

  /** Each takes 1 KB of addresses, or more that nothing else uses. */
  List<Range> all() {
    List<Range> all = new ArrayList<>();
    device
        .peripherals()
        .forEach(
            (name, start) -> all.add(Range.between(name, start, Range.alignUp(start + 1, 1024))));
    return all;
  }

  /**
   * CubeMX lists neither the GPIO ports, a peripheral's RAM nor the mailbox of a WB's radio, and
   * leaves out some numbers.
   */
  boolean isEnabled(String name) {
    return name.startsWith("GPIO")
        || name.equals("IPCC") && enabled.contains("RF")
        || enabled.contains(name)
        || enabled.contains(name.replaceAll("1$|RAM\\d?$", ""))
        || enabled.contains(name.replaceAll("RAM\\d?$", "1"));
  }

  static boolean isSystem(String name) {
    return SYSTEM.contains(name);
  }

  boolean drivesExternalMemory() {
    return enabled.stream().anyMatch(name -> name.matches("FS?MC"));
  }
}
