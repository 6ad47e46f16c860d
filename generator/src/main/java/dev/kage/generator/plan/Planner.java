package dev.kage.generator.plan;

import dev.kage.generator.Refusal;
import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import dev.kage.generator.ldscript.LinkerScript;
import dev.kage.generator.plan.Layouts.Candidate;
import dev.kage.generator.plan.mpu.Solver;
import dev.kage.generator.plan.mpu.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans a project's protection, or refuses it. docs/memory-plan.md explains the choices. */
public final class Planner {
  /** The code's region is computed by the link, and the tasks' guard is moved by the core. */
  private static final int REGIONS_NOT_PLANNED = 2;

  /** Of 16, this leaves the core two for regions that the project sets up in code. */
  private static final int ENOUGH_REGIONS = 12;

  private record Solution(Placement placement, Table table, double cost) {}

  private Planner() {}

  public static Plan plan(PlanRequest request) {
    Device device = request.device();
    Risks.checkNames(request);
    LinkerScript script =
        LinkerScript.parse(request.linkerScript().path(), request.linkerScript().text());
    ProjectMemory memory = ProjectMemory.of(request, device, script);
    request.choices().bootloaders().forEach(vectors -> memory.requireBootloader(request, vectors));
    BusMasters masters = new BusMasters(request, device);
    Peripherals peripherals = masters.peripherals();
    Requirements requirements =
        new Requirements(request.userRegions(), device, memory, peripherals);

    Budget least = Budget.of(request, device, memory.mainStack(), memory.mainRam().size());
    List<Candidate> candidates = Layouts.propose(least, memory);
    if (candidates.isEmpty()) {
      throw Shortages.ofRam(
          least.withSmallerMainStacks(memory.mainStack()).stream().reduce(least, (a, b) -> b),
          memory);
    }
    if (masters.needsIsolation()) {
      candidates =
          candidates.stream()
              .filter(candidate -> masters.isIsolated(candidate.placement()))
              .toList();
      if (candidates.isEmpty()) {
        throw Shortages.ofIsolatedRam(least);
      }
    }
    int regions = device.mpuRegions() - REGIONS_NOT_PLANNED - request.choices().taskRegions();
    Optional<Solution> found =
        cheapest(candidates, requirements, Math.min(regions, ENOUGH_REGIONS));
    if (found.isEmpty() && regions > ENOUGH_REGIONS) {
      found = cheapest(candidates, requirements, regions);
    }
    Solution best = found.orElseThrow(() -> Shortages.ofRegions(request, device));
    Mediation mediation = Mediation.of(peripherals, device.flash(), best.table);
    return new Plan(
        request,
        device,
        script,
        best.placement,
        memory.usedRam().stream()
            .collect(Collectors.toMap(ram -> ram, ram -> memory.roomForData(ram, best.placement))),
        best.table,
        requirements.codeAttributes(),
        mediation,
        masters.needsIsolation(),
        memory.flash(),
        untrustedRam(device, memory, peripherals, best),
        request.trust().trustedHandlers().stream()
            .map(handler -> interrupt(device, handler))
            .toList(),
        Warnings.of(best.placement, memory, peripherals, mediation));
  }

  private static Optional<Solution> cheapest(
      List<Candidate> candidates, Requirements requirements, int regions) {
    Optional<Solution> best = Optional.empty();
    for (Candidate candidate : candidates) {
      double bound = best.map(Solution::cost).orElse(Double.POSITIVE_INFINITY);
      if (candidate.cost() < bound) {
        Optional<Solution> earlier = best;
        best =
            Solver.solve(requirements.of(candidate.placement()), regions)
                .map(
                    table ->
                        new Solution(candidate.placement(), table, candidate.cost() + table.cost()))
                .filter(solution -> solution.cost < bound)
                .or(() -> earlier);
      }
    }
    return best;
  }

  /** The core knows the arena at one address, so its other addresses are left out. */
  private static List<Range> untrustedRam(
      Device device, ProjectMemory memory, Peripherals peripherals, Solution solution) {
    List<Range> ram = new ArrayList<>(memory.usedRam());
    device.ram().forEach(bank -> ram.add(bank.range()));
    memory.script().regions().stream().filter(ProjectMemory::isExternal).forEach(ram::add);
    if (peripherals.drivesExternalMemory()) {
      ram.addAll(ProjectMemory.EXTERNAL);
    }
    List<Range> otherViews = new ArrayList<>(device.views(solution.placement.arena()));
    otherViews.remove(solution.placement.arena());
    List<Range> open = solution.table.open();
    return Range.join(ram).stream()
        .flatMap(range -> open.stream().flatMap(other -> range.within(other).stream()))
        .flatMap(range -> range.minus(otherViews).stream())
        .toList();
  }

  private static int interrupt(Device device, String handler) {
    return Stream.concat(
            Stream.of(Map.entry("SysTick_Handler", -1)),
            device.interrupts().entrySet().stream()
                .map(entry -> Map.entry(entry.getKey() + "_IRQHandler", entry.getValue())))
        .filter(entry -> entry.getKey().equalsIgnoreCase(handler))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "The trusted handler "
                        + handler
                        + " serves no interrupt of "
                        + device.name()
                        + ".",
                    "Name it as the startup file does, such as TIM2_IRQHandler."));
  }
}
