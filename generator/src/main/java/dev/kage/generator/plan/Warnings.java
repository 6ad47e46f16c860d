package dev.kage.generator.plan;

import dev.kage.generator.device.Device;
import java.util.ArrayList;
import java.util.List;

/** What a plan changes, or leaves uncovered, that its user would not expect. */
final class Warnings {
  private Warnings() {}

  static List<String> of(
      Placement placement, ProjectMemory memory, Peripherals peripherals, Mediation mediation) {
    Device device = peripherals.device();
    Budget budget = placement.budget();
    List<String> warnings = new ArrayList<>(BusMasters.warnings(peripherals));
    if (!mediation.bystanders().isEmpty()) {
      warnings.add(
          "The MPU has no region left to open "
              + String.join(", ", mediation.bystanders())
              + ", so writes there go through the trusted core and are slower.");
    }
    if (budget.request().rtos().createsOtherTasks()
        && budget.spareStacks() < Math.max(budget.neededSpareStacks(), 1)) {
      warnings.add(
          "Tasks that the .ioc doesn't list have "
              + budget.spareStacks()
              + " bytes for their stacks, too few for all that the sources create. If creating one"
              + " fails, set stackBudget in Kage/kage.properties.");
    }
    for (long address : memory.namedAndTaken(placement)) {
      warnings.add(
          "The sources name the address 0x%08X, but Kage needs RAM in that bank. If they keep data there, declare it as a variable, so that the linker places it."
              .formatted(address));
    }
    long reserved = memory.mainStack();
    if (budget.mainStack() < reserved && budget.request().choices().mainStack().isEmpty()) {
      warnings.add(
          "To make room, the main stack has %d bytes of the linker script's %d. If it overflows, set mainStack in Kage/kage.properties."
              .formatted(budget.mainStack(), reserved));
    }
    device.ram().stream()
        .filter(
            bank ->
                bank.beyondDma()
                    && bank.range().contains(placement.arena())
                    && !bank.range().overlaps(memory.mainRam()))
        .forEach(
            bank ->
                warnings.add(
                    "The stacks move to "
                        + bank.range().name()
                        + ", where a DMA can't read a buffer on one."));
    return warnings;
  }
}
