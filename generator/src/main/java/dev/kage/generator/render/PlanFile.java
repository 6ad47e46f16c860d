package dev.kage.generator.render;

import com.google.gson.GsonBuilder;
import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import dev.kage.generator.plan.Budget;
import dev.kage.generator.plan.Placement;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.plan.PlanRequest;
import dev.kage.generator.plan.mpu.Region;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Renders plan.json, whose keys docs/memory-plan.md lists. */
final class PlanFile {
  private static final int VERSION = 1;

  private record Memory(String name, long start, long size, String kind) {}

  private record Alias(String name, long start, long size, long target, boolean bitBand) {}

  private record Task(String name, String entry, int stackBytes) {}

  private record Row(long base, long rasr, String description) {}

  private PlanFile() {}

  static String render(Plan plan) {
    PlanRequest request = plan.request();
    Placement placement = plan.placement();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("version", VERSION);
    json.put("device", plan.device().name());
    json.put("cpu", plan.device().cpu());
    json.put("irqCount", plan.device().irqCount());
    json.put("shadowOffset", placement.shadowOffset());
    json.put(
        "layout",
        List.of(
            placement.arena(),
            placement.mainStack(),
            placement.shadow(),
            placement.protectedData()));
    json.put("cost", plan.cost());
    json.put("stackBudget", placement.budget().spareStacks());
    json.put("maxTasks", placement.budget().maxTasks());
    json.put("heapBytes", placement.budget().heapBytes());
    json.put(
        "tasks",
        Stream.concat(request.rtos().tasks().stream(), request.rtos().foundTasks().stream())
            .map(task -> new Task(task.name(), task.entry(), task.stackBytes()))
            .toList());
    json.put("trustedStack", Budget.TRUSTED_STACK);
    json.put("trusted", trusted(request.trust()));
    json.put("kernel", request.trust().kernel());
    json.put("userTrusted", request.trust().userTrusted());
    json.put("trustedHandlers", request.trust().trustedHandlers());
    json.put("memories", memories(plan));
    json.put("aliases", aliases(plan));
    json.put("mpuRegions", plan.device().mpuRegions());
    json.put("guardRegion", plan.guardRegion());
    json.put("mpu", plan.mpu().regions().stream().map(PlanFile::row).toList());
    json.put("mediated", plan.mediation().mediated());
    json.put("harmless", plan.mediation().harmless());
    json.put("mediatedSites", plan.mediation().sites());
    json.put("acceptedRisks", request.choices().acceptedRisks());
    json.put("bootloaders", request.choices().bootloaders());
    json.put("suppressions", request.choices().suppressions());
    json.put("warnings", plan.warnings());
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(json) + "\n";
  }

  private static List<String> trusted(PlanRequest.Trust trust) {
    List<String> all = new ArrayList<>(trust.trusted());
    all.addAll(trust.userTrusted());
    return all.stream().distinct().toList();
  }

  private static List<Memory> memories(Plan plan) {
    List<Memory> memories = new ArrayList<>();
    plan.flash().forEach(range -> memories.add(memory(range, "flash")));
    for (Device.Bank bank : plan.device().ram()) {
      // A bank with two addresses stands at the one that the project or Kage uses.
      Range used =
          plan.device().views(bank.range()).stream()
              .filter(
                  view -> view.overlaps(plan.mainRam()) || view.overlaps(plan.placement().shadow()))
              .findFirst()
              .orElse(bank.range());
      memories.add(memory(used, "ram"));
    }
    return memories;
  }

  private static Memory memory(Range range, String kind) {
    return new Memory(range.name(), range.start(), range.size(), kind);
  }

  private static List<Alias> aliases(Plan plan) {
    return plan.device().allAliases().stream()
        .map(
            alias ->
                new Alias(
                    alias.range().name(),
                    alias.range().start(),
                    alias.range().size(),
                    alias.target(),
                    alias.bitBand()))
        .toList();
  }

  private static Row row(Region region) {
    return new Row(region.base(), region.rasr(), Summary.describe(region));
  }
}
