package dev.kage.generator.plan;

import static dev.kage.generator.device.Range.alignDown;
import static dev.kage.generator.device.Range.alignUp;

import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import dev.kage.generator.plan.PlanRequest.Banks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Proposes places for the arena and the protected block. The MPU needs fewer regions the coarser
 * the grid that the block lies on, so each layout comes on several grids.
 */
final class Layouts {
  private static final int K = 1024;

  private static final int STEP = 256;

  /** The least that a project's own variables take, beside its heaps. */
  private static final int LEAST_DATA = 512;

  /** Its cost is on the scale of {@link Requirements}. */
  record Candidate(Placement placement, double cost) {}

  private interface Layout {
    Placement place(Budget budget, long grid);
  }

  private final Budget least;
  private final Device device;
  private final ProjectMemory memory;
  private final List<Candidate> candidates = new ArrayList<>();

  private Layouts(Budget least, ProjectMemory memory) {
    this.least = least;
    this.device = least.device();
    this.memory = memory;
  }

  /** The placements that fit, the cheapest first. */
  static List<Candidate> propose(Budget least, ProjectMemory memory) {
    List<Candidate> all = new ArrayList<>(proposeFor(least, memory));
    for (Budget modest : least.withSmallerMainStacks(memory.mainStack())) {
      double cost = modest.mainStack() < Math.min(memory.mainStack(), 4 * K) ? 70 : 40;
      proposeFor(modest, memory).forEach(c -> all.add(new Candidate(c.placement, c.cost + cost)));
    }
    all.sort(Comparator.comparingDouble(Candidate::cost));
    return all;
  }

  private static List<Candidate> proposeFor(Budget least, ProjectMemory memory) {
    Layouts layouts = new Layouts(least, memory);
    Range main = memory.mainRam();
    Optional<Device.Bank> spare = spareBank(least.device(), memory);
    Banks banks = least.request().choices().banks();
    if (banks == Banks.AUTO || banks == Banks.MAIN) {
      layouts.addBothIn(main, 0);
    }
    if (spare.isPresent() && (banks == Banks.AUTO || banks == Banks.SPLIT)) {
      layouts.add(
          (budget, grid) -> split(main, spare.get().range(), budget, grid), spare.get().range(), 0);
    }
    if (spare.isPresent() && (banks == Banks.AUTO || banks == Banks.SPARE)) {
      // Stacks move only as a last resort: in most spare banks, no DMA can send a buffer on one.
      layouts.addBothIn(spare.get().range(), 80);
    }
    return layouts.candidates;
  }

  static Optional<Device.Bank> spareBank(Device device, ProjectMemory memory) {
    return device.ram().stream()
        .filter(
            bank ->
                bank.spare()
                    && device.views(bank.range()).stream().noneMatch(memory.mainRam()::overlaps))
        .findFirst();
  }

  /** The main RAM that the project can't be sure to need. */
  static long freeRam(Budget budget, ProjectMemory memory) {
    return memory.mainRam().size() - memory.heaps(budget) - LEAST_DATA;
  }

  /** The top is better: the project's data stays where it was, and below the stacks. */
  private void addBothIn(Range host, double cost) {
    add((budget, grid) -> atTop(host, budget, grid), host, cost);
    add((budget, grid) -> atBottom(host, budget, grid), host, cost + 15);
  }

  private static Placement atTop(Range host, Budget budget, long grid) {
    long block = alignDown(host.end() - budget.protectedBytes(), grid);
    // The offset between the two may have eight significant bits.
    long step = Math.max(Budget.GUARD, Long.highestOneBit(budget.arena()) / 64);
    long arena = alignDown(block - budget.arena(), step);
    return placement(budget, arena, block, block, host.end());
  }

  private static Placement atBottom(Range host, Budget budget, long grid) {
    long arena = alignUp(host.start(), Math.min(grid, K));
    long block = alignUp(arena + budget.arena(), grid);
    return placement(budget, arena, block, block, alignUp(block + budget.protectedBytes(), grid));
  }

  /** An offset between two banks is a round number only if both start equally far into theirs. */
  private static Placement split(Range main, Range spare, Budget budget, long grid) {
    long arena = alignUp(main.start(), K);
    long shadow = spare.start() + arena % (K * K);
    return placement(
        budget,
        arena,
        shadow,
        alignDown(shadow, grid),
        alignUp(shadow + budget.protectedBytes(), grid));
  }

  private static Placement placement(Budget budget, long arena, long shadow, long from, long to) {
    return new Placement(
        budget,
        new Range("stack arena", arena, budget.arena()),
        Range.between("protected", from, to),
        shadow - arena);
  }

  private void add(Layout layout, Range host, double cost) {
    // QEMU misses a store that straddles a boundary inside a 1 KB page, so only small chips go
    // finer.
    long finest = host.size() <= 32 * K && host.equals(memory.mainRam()) ? 256 : K;
    Budget budget = roomiest(layout, host, finest);
    double unmet =
        100 * shortfall(budget, least.neededSpareStacks())
            + 20 * shortfall(budget, least.wantedSpareStacks());
    Placement previous = null;
    for (long grid = finest; grid <= host.size(); grid *= 2) {
      Placement placement = layout.place(budget, grid);
      if (!placement.equals(previous) && fits(placement, host) && placement.hasEncodableOffset()) {
        candidates.add(new Candidate(placement, cost + unmet + ramCost(placement)));
      }
      previous = placement;
    }
  }

  private static double shortfall(Budget budget, long spareStacks) {
    return Math.max(0, 1 - (budget.spareStacks() + 1.0) / (spareStacks + 1));
  }

  /**
   * The C library's heap grows into free RAM, and so may the project's variables. So room that is
   * only wanted takes half of it at most.
   */
  private Budget roomiest(Layout layout, Range host, long grid) {
    long half = Math.max(slack(layout.place(least, grid)) / 2, 0);
    long needed = least.neededSpareStacks();
    long spare = Math.min(least.wantedSpareStacks(), host.size());
    for (; spare >= least.spareStacks(); spare -= STEP) {
      Budget budget = least.withSpareStacks(spare);
      Placement placement = layout.place(budget, grid);
      if (fits(placement, host)
          && overflow(placement) == 0
          && slack(placement) >= (spare < needed + STEP ? 0 : half)) {
        return budget;
      }
    }
    return least;
  }

  /** The main RAM that stays free, as far as is known. */
  private long slack(Placement placement) {
    long data = Math.max(least.request().measured().dataIn(memory.mainRam()), LEAST_DATA);
    return memory.roomForData(memory.mainRam(), placement) - data;
  }

  /** The measured variables that a placement leaves no room for, in all regions. */
  private long overflow(Placement placement) {
    return memory.usedRam().stream()
        .mapToLong(
            ram -> least.request().measured().dataIn(ram) - memory.roomForData(ram, placement))
        .filter(missing -> missing > 0)
        .sum();
  }

  private boolean fits(Placement placement, Range host) {
    return host.contains(placement.protectedBlock())
        && (host.contains(placement.arena()) || memory.mainRam().contains(placement.arena()))
        && memory.roomForData(memory.mainRam(), placement) >= LEAST_DATA
        && memory.pinned().stream().noneMatch(pin -> displaces(placement, pin));
  }

  private boolean displaces(Placement placement, Range pin) {
    return placement.taken(device).stream().anyMatch(pin::overlaps)
        || memory.script().regions().stream()
            .anyMatch(
                region ->
                    region.contains(pin) && !placement.remainder(region, device).contains(pin));
  }

  /** CubeMX gives the CCM a section whether or not anything is in it, so other banks count less. */
  private double ramCost(Placement placement) {
    double cost = placement.protectedBlock().size() / (256.0 * K);
    // The measure may be out of date, so what overflows by it stays as the last resort.
    long overflow = overflow(placement);
    cost += overflow > 0 ? 1000 + overflow / 10.0 : 0;
    // A search of the sources can be wrong, so it counts for less than a measure.
    cost += memory.namedAndTaken(placement).isEmpty() ? 0 : 500;
    for (Range region : memory.usedRam()) {
      double weight = region.equals(memory.mainRam()) ? 100 : 6;
      cost += weight * lostFrom(region, placement) / Math.max(region.size(), 1);
    }
    return cost;
  }

  private long lostFrom(Range region, Placement placement) {
    return region.size() - placement.remainder(region, device).size();
  }
}
