package dev.kage.generator.plan;

import static dev.kage.generator.plan.mpu.Attributes.DEVICE;
import static dev.kage.generator.plan.mpu.Attributes.WRITE_BACK;
import static dev.kage.generator.plan.mpu.Attributes.WRITE_THROUGH;

import dev.kage.generator.device.Alias;
import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import dev.kage.generator.plan.PlanRequest.UserRegion;
import dev.kage.generator.plan.mpu.AddressMap;
import dev.kage.generator.plan.mpu.Attributes;
import dev.kage.generator.plan.mpu.Demand;
import dev.kage.generator.plan.mpu.Region;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * States what the MPU table must do, and what it should do if it has the regions. The guarantees
 * come last, so nothing overrides them. A wish is weighed against RAM: 1 is worth 1% of the main
 * RAM.
 */
record Requirements(
    List<UserRegion> userRegions, Device device, ProjectMemory memory, Peripherals peripherals) {
  private static final Range CODE_BUS = new Range("code", 0, 0x20000000);
  private static final Range QUAD_SPI = new Range("Quad-SPI", 0x90000000L, 0x10000000);
  private static final Range SYSTEM = new Range("system", 0xE0000000L, 0x20000000);

  /** A chip may decode too few address bits within this distance, and so repeat a bank. */
  private static final long MIRROR_SPAN = 16 << 20;

  private static final double ENABLED_PERIPHERAL = 20;
  private static final double SYSTEM_PERIPHERAL = 1;
  private static final double IDLE_PERIPHERAL = 0.3;
  private static final double IDLE_MEMORY = 1;

  AddressMap of(Placement placement) {
    AddressMap map = new AddressMap();
    closeUnknown(map, placement);
    openMemories(map);
    openPeripherals(map);
    for (Range flash : memory.flash()) {
      device.views(flash).forEach(view -> map.put(view, Demand.privileged(normalTypes())));
    }
    map.put(placement.arena(), Demand.open(ramTypes(placement.arena())));
    map.put(placement.protectedBlock(), Demand.privileged(ramTypes(placement.protectedBlock())));
    keepUserAttributes(map);
    closeOtherWays(map, placement.protectedBlock());
    map.put(placement.mainGuard(), Demand.NO_ACCESS);
    return map;
  }

  /** Those of the project's region over the code, or of the default map. */
  Attributes codeAttributes() {
    return userRegions.stream()
        .filter(
            region ->
                Region.ranges(region.base(), region.rasr()).stream()
                    .anyMatch(range -> range.contains(memory.code().start())))
        .max(Comparator.comparingInt(UserRegion::number))
        .map(region -> Attributes.ofRasr(region.rasr()))
        .orElse(WRITE_THROUGH);
  }

  /** The code bus has the boot alias, option bytes and calibration values: readable, no more. */
  private void closeUnknown(AddressMap map, Placement placement) {
    long span = Range.alignDown(placement.protectedBlock().start(), MIRROR_SPAN);
    long used = Long.highestOneBit(placement.protectedBlock().end() - span - 1) * 2;
    map.put(Range.between("mirrors", span + used, span + MIRROR_SPAN), Demand.CLOSED);
    map.put(CODE_BUS, Demand.privileged(normalTypes()));
    map.put(SYSTEM, Demand.privileged(Set.of(DEVICE)));
  }

  private void openMemories(AddressMap map) {
    // A display on the memory controller shows in no linker script.
    boolean named = memory.script().regions().stream().anyMatch(ProjectMemory::isExternal);
    for (Range external : ProjectMemory.EXTERNAL) {
      double cost = (named ? IDLE_MEMORY : ENABLED_PERIPHERAL) / external.size();
      map.put(
          external,
          peripherals.drivesExternalMemory()
              ? Demand.preferablyOpen(cost, unknownTypes(external))
              : new Demand(0, 0.1 / external.size(), 0.1 / external.size(), Set.of()));
    }
    if (!device.isCortexM7()) {
      Range bits = Alias.SRAM_BITS.range();
      map.put(bits, Demand.preferablyOpen(0, Set.of()));
    }
    for (Device.Bank bank : device.ram()) {
      for (Range view : device.views(bank.range())) {
        double cost =
            CODE_BUS.contains(view) ? IDLE_MEMORY / view.size() : Double.POSITIVE_INFINITY;
        map.put(view, Demand.preferablyOpen(cost, ramTypes(view)));
      }
      bitBandOf(bank.range())
          .forEach(
              bits -> map.put(bits, Demand.preferablyOpen(IDLE_MEMORY / bits.size(), Set.of())));
    }
    for (Range region : memory.script().regions()) {
      if (QUAD_SPI.contains(region) && peripherals.isEnabled("QUADSPI")) {
        map.put(region, Demand.preferablyOpen(0, normalTypes())); // it takes no writes
      } else if (memory.usedRam().contains(region) || ProjectMemory.isExternal(region)) {
        map.put(region, Demand.open(ramTypes(region)));
      }
    }
  }

  private void openPeripherals(AddressMap map) {
    Set<Attributes> types = Set.of(DEVICE);
    Peripherals.BUSES.forEach(bus -> map.put(bus, Demand.preferablyOpen(0, types)));
    for (Range range : peripherals.all()) {
      double cost =
          Peripherals.isSystem(range.name())
              ? SYSTEM_PERIPHERAL
              : peripherals.isEnabled(range.name()) ? ENABLED_PERIPHERAL : IDLE_PERIPHERAL;
      map.change(
          range,
          earlier -> Demand.preferablyOpen(Math.max(earlier.privileged(), cost / 1024), types));
    }
    peripherals.guards().forEach(guard -> map.put(guard.range(), Demand.privileged(types)));
    if (!device.isCortexM7()) {
      map.put(Alias.PERIPHERAL_BITS.range(), Demand.privileged(types));
    }
  }

  /**
   * Only Kage decides who may write. Outside the chip, though, a region that allows no access keeps
   * a Cortex-M7 from speculating there, and one that allows some shows that the memory is in use.
   */
  private void keepUserAttributes(AddressMap map) {
    for (UserRegion region :
        userRegions.stream().sorted(Comparator.comparingInt(UserRegion::number)).toList()) {
      Attributes attributes = Attributes.ofRasr(region.rasr());
      boolean accessible = (region.rasr() >> 24 & 7) != 0;
      for (Range range : Region.ranges(region.base(), region.rasr())) {
        if (accessible) {
          range
              .within(new Range("internal", 0, 0x40000000))
              .ifPresent(part -> map.change(part, demand -> demand.with(attributes)));
        }
        Demand outside =
            accessible
                ? Demand.open(Set.of(attributes))
                : new Demand(0, 0, 0, Set.of(attributes, DEVICE));
        ProjectMemory.EXTERNAL.stream()
            .flatMap(external -> range.within(external).stream())
            .forEach(
                part ->
                    map.change(
                        part,
                        demand ->
                            isClosed(demand)
                                ? demand.with(accessible ? attributes : WRITE_THROUGH)
                                : outside));
      }
    }
  }

  private static boolean isClosed(Demand demand) {
    return Double.isInfinite(demand.open());
  }

  private void closeOtherWays(AddressMap map, Range protectedBlock) {
    for (Range view : device.views(protectedBlock)) {
      if (!view.equals(protectedBlock)) {
        map.put(view, Demand.CLOSED);
      }
      bitBandOf(view).forEach(bits -> map.put(bits, Demand.CLOSED));
    }
  }

  private List<Range> bitBandOf(Range range) {
    return device.isCortexM7() ? List.of() : Alias.SRAM_BITS.viewOf(range).stream().toList();
  }

  /** Without a cache, one kind of normal memory is as good as another. */
  private Set<Attributes> normalTypes() {
    return device.isCortexM7() ? Set.of(WRITE_BACK, WRITE_THROUGH) : Set.of(WRITE_BACK);
  }

  /** Where nothing is known to lie, to cache less than the default map does no harm. */
  private Set<Attributes> unknownTypes(Range external) {
    return external.start() < 0xA0000000L ? normalTypes() : ramTypes(external);
  }

  /** The attributes that the default map gives, or any that behave alike. */
  private Set<Attributes> ramTypes(Range range) {
    if (range.start() >= 0xA0000000L) {
      return device.isCortexM7() ? Set.of(DEVICE) : Set.of(DEVICE, WRITE_BACK);
    }
    boolean uncached =
        device.ram().stream()
            .anyMatch(bank -> bank.range().name().endsWith("TCM") && bank.range().contains(range));
    if (CODE_BUS.contains(range.start()) || uncached) {
      return normalTypes();
    }
    return device.isCortexM7() && range.start() >= 0x80000000L
        ? Set.of(WRITE_THROUGH)
        : Set.of(WRITE_BACK);
  }
}
