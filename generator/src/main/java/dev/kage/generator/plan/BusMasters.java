package dev.kage.generator.plan;

import dev.kage.generator.device.Device;
import dev.kage.generator.device.Device.Guard;
import java.util.List;
import java.util.Set;

/** Decides what becomes of each bus master that no policy of the core can confine. */
record BusMasters(PlanRequest request, Device device) {
  /** Ethernet takes its descriptors from untrusted RAM, so only distance confines it. */
  boolean needsIsolation() {
    return request.peripherals().contains("ETH") && !Risks.isAccepted(request, Risks.ETHERNET);
  }

  boolean isIsolated(Placement placement) {
    return device.ram().stream()
        .filter(Device.Bank::isolated)
        .anyMatch(
            bank ->
                bank.range().contains(placement.arena())
                    && bank.range().contains(placement.protectedBlock()));
  }

  /**
   * The chip's peripherals with the guards that stay. Refuses if one would stop an enabled master.
   */
  Peripherals peripherals() {
    if (device.name().matches("STM32H7.*-CM[47]")) {
      Risks.require(
          request,
          Risks.SECOND_CORE,
          "The other processor of "
              + device.name()
              + " can write protected memory, and untrusted code can write that processor's RAM.",
          "Choose a chip with one processor");
    }
    List<Guard> guards =
        device.guards().stream()
            .filter(guard -> !Risks.isAccepted(request, guard.risk()))
            .filter(guard -> !(guard.risk().equals(Risks.ETHERNET) && needsIsolation()))
            .toList();
    Peripherals peripherals = new Peripherals(device, Set.copyOf(request.peripherals()), guards);
    for (Guard guard : hindering(peripherals, "deny")) {
      String name = guard.range().name();
      Risks.require(
          request,
          guard.risk(),
          name + " is enabled, and Kage can't keep its writes out of protected memory.",
          "Disable " + name + " in CubeMX");
    }
    return peripherals;
  }

  /** One for each enabled master that works only without its own DMA. */
  static List<String> warnings(Peripherals peripherals) {
    return hindering(peripherals, "keep_bits").stream()
        .filter(guard -> guard.risk().endsWith("-dma"))
        .map(
            guard ->
                "Turning on the internal DMA of "
                    + guard.range().name()
                    + " is a violation. To use it, "
                    + Risks.howToAccept(guard.risk()))
        .toList();
  }

  private static List<Guard> hindering(Peripherals peripherals, String policy) {
    return peripherals.guards().stream()
        .filter(guard -> !guard.risk().isEmpty() && guard.policy().equals(policy))
        .filter(guard -> peripherals.isEnabled(guard.range().name()))
        .toList();
  }
}
