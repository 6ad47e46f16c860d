package dev.kage.generator.plan;

import dev.kage.generator.Refusal;
import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import dev.kage.generator.plan.PlanRequest.Banks;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Explains why no plan fits. */
public final class Shortages {
  private static final String SHRINK =
      "lower the tasks' stack sizes in CubeMX, or stackBudget, mainStack or maxTasks in"
          + " Kage/kage.properties";

  private static final String FREE_RAM =
      "Lower configTOTAL_HEAP_SIZE, " + SHRINK + "; or choose a chip with more RAM.";

  private Shortages() {}

  static Refusal ofRam(Budget least, ProjectMemory memory) {
    Banks banks = least.request().choices().banks();
    if (banks == Banks.SPARE || banks == Banks.SPLIT) {
      Optional<Device.Bank> spare = Layouts.spareBank(least.device(), memory);
      return new Refusal(
          "The setting banks is %s, but %s."
              .formatted(
                  banks.name().toLowerCase(Locale.ROOT),
                  spare
                      .map(
                          bank ->
                              "%s, with %s, has no room for that"
                                  .formatted(describe(bank.range()), needs(least)))
                      .orElse("this project has no spare bank of RAM")),
          "Set banks to auto.");
    }
    long free = Math.max(Layouts.freeRam(least, memory), 0);
    long missing = total(least) - Layouts.freeRam(least, memory);
    if (missing <= 0 && memory.pinned().stream().anyMatch(memory.mainRam()::overlaps)) {
      return new Refusal(
          "Kage needs %d bytes at one end of %s, but the project has fixed addresses near both: %s."
              .formatted(
                  total(least),
                  memory.mainRam().name(),
                  memory.pinned().stream()
                      .map(pin -> "%s at 0x%08X".formatted(pin.name(), pin.start()))
                      .collect(Collectors.joining(", "))),
          "Move those at one end into a memory region of their own.");
    }
    return new Refusal(
        "%s is %s short: Kage needs %s, and %d are left beside the heaps."
            .formatted(
                describe(memory.mainRam()),
                missing > 0 ? missing + " bytes" : "just",
                needs(least),
                free),
        FREE_RAM);
  }

  public static Refusal afterLink(Plan tightest, Range region, long missing) {
    return new Refusal(
        "%s is %d bytes short, even with the tightest plan: Kage needs %s."
            .formatted(describe(region), missing, needs(tightest.placement().budget())),
        FREE_RAM);
  }

  static Refusal ofIsolatedRam(Budget least) {
    String cause =
        "ETH is enabled, and its DMA writes wherever descriptors in untrusted RAM tell it to. ";
    return least.device().ram().stream()
        .filter(Device.Bank::isolated)
        .findFirst()
        .map(
            bank ->
                new Refusal(
                    cause
                        + "Only %s is out of its reach, and Kage needs %s there."
                            .formatted(describe(bank.range()), needs(least)),
                    "Leave banks at auto and "
                        + SHRINK
                        + "; or "
                        + Risks.howToAccept(Risks.ETHERNET)))
        .orElseGet(
            () ->
                new Refusal(
                    cause + least.device().name() + " has no RAM out of its reach.",
                    "Disable ETH in CubeMX, or " + Risks.howToAccept(Risks.ETHERNET)));
  }

  static Refusal ofRegions(PlanRequest request, Device device) {
    if (request.choices().taskRegions() > 0) {
      return new Refusal(
          "%s can't spare %d of its %d MPU regions for tasks."
              .formatted(device.name(), request.choices().taskRegions(), device.mpuRegions()),
          "Lower taskRegions in Kage/kage.properties.");
    }
    return new Refusal(
        "The %d MPU regions of %s can't both protect it and keep the project's memories and its %d regions as they are."
            .formatted(device.mpuRegions(), device.name(), request.userRegions().size()),
        "Merge or remove MPU regions in CubeMX, and remove unused memories from the linker"
            + " script.");
  }

  private static long total(Budget budget) {
    return budget.arena() + budget.protectedBytes();
  }

  private static String needs(Budget budget) {
    return "%d bytes (%d for stacks, as many for their shadow, %d for protected data)"
        .formatted(total(budget), budget.arena(), budget.protectedBytes() - budget.arena());
  }

  private static String describe(Range range) {
    return "%s (%d KB)".formatted(range.name(), range.size() / 1024);
  }
}
