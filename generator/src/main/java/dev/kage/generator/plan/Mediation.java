package dev.kage.generator.plan;

import dev.kage.generator.device.Alias;
import dev.kage.generator.device.Device.Guard;
import dev.kage.generator.device.Range;
import dev.kage.generator.plan.mpu.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The writes that go through the trusted core.
 *
 * @param rules for the core, which takes the first that holds an address and knows the PPB itself
 * @param harmless registers where no value does harm, but that an unprivileged store can't reach
 * @param bystanders enabled peripherals that are closed only because the MPU has too few regions
 */
public record Mediation(
    List<Guard> rules, List<Range> harmless, List<String> bystanders, MediatedSites sites) {
  private static final Range PPB = new Range("PPB", 0xE0000000L, 0x100000);
  private static final String ALLOW = "allow";

  /** To invalidate the data cache without cleaning it could undo a write to the shadow. */
  private static final List<Range> HARMLESS_IN_PPB =
      List.of(
          new Range("ITM stimulus ports", 0xE0000000L, 0x400),
          new Range("DWT_CYCCNT", 0xE0001004L, 4),
          new Range("SysTick", 0xE000E010L, 12),
          new Range("NVIC enable and pend", 0xE000E100L, 0x200),
          new Range("NVIC priorities", 0xE000E400L, 0xF0),
          new Range("ICSR", 0xE000ED04L, 4),
          new Range("SCR", 0xE000ED10L, 4),
          new Range("STIR", 0xE000EF00L, 4),
          new Range("instruction cache maintenance", 0xE000EF50L, 12),
          new Range("data cache cleaning", 0xE000EF64L, 20));

  static Mediation of(Peripherals peripherals, List<Range> flash, Table mpu) {
    boolean bitBand = !peripherals.device().isCortexM7();
    List<Guard> guards =
        peripherals.guards().stream().filter(guard -> !guard.policy().equals(ALLOW)).toList();
    List<Guard> exceptions =
        peripherals.guards().stream().filter(guard -> guard.policy().equals(ALLOW)).toList();
    List<Range> guarded = guards.stream().map(Guard::range).toList();
    List<Range> open = mpu.open();
    List<Range> closed = closedOrdinary(peripherals, open);

    List<Guard> rules = new ArrayList<>(exceptions);
    rules.addAll(guards);
    closed.forEach(range -> rules.add(new Guard(range, ALLOW, 0, "")));
    flash.forEach(range -> rules.add(new Guard(range, "flash_memory", 0, "")));
    if (peripherals.drivesExternalMemory()) {
      ProjectMemory.EXTERNAL.stream()
          .flatMap(external -> external.minus(open).stream())
          .flatMap(range -> range.minus(flash).stream())
          .forEach(range -> rules.add(new Guard(range, ALLOW, 0, "")));
    }

    List<Range> harmless = new ArrayList<>(HARMLESS_IN_PPB);
    exceptions.forEach(guard -> harmless.add(guard.range()));
    closed.forEach(range -> harmless.addAll(range.minus(guarded)));
    if (bitBand) {
      Alias bits = Alias.PERIPHERAL_BITS;
      rules.add(new Guard(bits.range(), "bit_band", bits.target(), ""));
      harmless.addAll(
          bits.range()
              .minus(guarded.stream().flatMap(range -> bits.viewOf(range).stream()).toList()));
    }

    List<String> hindered =
        peripherals.all().stream()
            .filter(range -> open.stream().noneMatch(other -> other.contains(range)))
            .map(Range::name)
            .toList();
    List<String> bystanders =
        hindered.stream()
            .filter(name -> peripherals.isEnabled(name) && !Peripherals.isSystem(name))
            .filter(name -> guarded.stream().noneMatch(range -> range.name().equals(name)))
            .toList();
    return new Mediation(rules, harmless, bystanders, MediatedSites.of(hindered, peripherals));
  }

  /** Each closed stretch of a bus that has a peripheral in it, cut down to its peripherals. */
  private static List<Range> closedOrdinary(Peripherals peripherals, List<Range> open) {
    List<Range> holes = new ArrayList<>(open);
    holes.add(Alias.PERIPHERAL_BITS.range());
    List<Range> closed = new ArrayList<>();
    for (Range stretch :
        Peripherals.BUSES.stream().flatMap(bus -> bus.minus(holes).stream()).toList()) {
      List<Range> inside = peripherals.all().stream().filter(stretch::overlaps).toList();
      if (!inside.isEmpty()) {
        Range first = inside.get(0);
        Range last = inside.get(inside.size() - 1);
        String name = first == last ? first.name() : first.name() + " to " + last.name();
        // The largest peripheral, USB OTG, has 256 KB of registers.
        closed.add(
            Range.between(name, first.start(), last.start() + 0x40000)
                .within(stretch)
                .orElseThrow());
      }
    }
    return closed;
  }

  /** Every address whose writes go to a policy. */
  public List<Range> mediated() {
    return Stream.concat(Stream.of(PPB), rules.stream().map(Guard::range)).toList();
  }
}
