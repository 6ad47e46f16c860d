package dev.kage.generator.render;

import dev.kage.generator.device.Range;
import dev.kage.generator.plan.Budget;
import dev.kage.generator.plan.Placement;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.plan.mpu.Access;
import dev.kage.generator.plan.mpu.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Renders the text of {@code kage plan}. */
final class Summary {
  private Summary() {}

  static String render(Plan plan) {
    Placement placement = plan.placement();
    Budget budget = placement.budget();
    Map<String, Object> model = new HashMap<>();
    model.put("device", plan.device());
    model.put("memory", memory(plan));
    model.put("shadowOffset", Renderer.signedHex(placement.shadowOffset()));
    model.put("budget", budget);
    model.put("maxTasks", budget.maxTasks());
    model.put("heapBytes", budget.heapBytes());
    model.put("regions", plan.mpu().regions().stream().map(Summary::describe).toList());
    model.put("codeRegion", plan.codeRegion());
    model.put(
        "mediated",
        plan.mediation().rules().stream()
            .filter(rule -> !rule.policy().equals("allow"))
            .map(rule -> rule.range().name())
            .distinct()
            .toList());
    model.put(
        "bootloaders", plan.request().choices().bootloaders().stream().map(Renderer::hex).toList());
    model.put("request", plan.request());
    model.put("cost", plan.cost());
    model.put("net", plan.cost().net());
    model.put("warnings", plan.warnings());
    return Templates.render("plan.txt.ftl", model);
  }

  static String describe(Region region) {
    String where =
        region.ranges().stream().map(Summary::addresses).collect(Collectors.joining(" "));
    String type = region.attributes().description();
    return where
        + ": "
        + (region.access() == Access.NONE
            ? "no access"
            : (region.access() == Access.OPEN ? "open, " : "privileged, ") + type);
  }

  private static List<String> memory(Plan plan) {
    Placement placement = plan.placement();
    List<Range> ranges =
        new ArrayList<>(List.of(placement.arena(), placement.shadow(), placement.protectedData()));
    plan.scriptRegions().stream().filter(region -> region.size() > 0).forEach(ranges::add);
    return ranges.stream()
        .sorted(Comparator.comparingLong(Range::start))
        .map(range -> "%s %9d  %s".formatted(addresses(range), range.size(), range.name()))
        .toList();
  }

  private static String addresses(Range range) {
    return "%08X-%08X".formatted(range.start(), range.end() - 1);
  }
}
