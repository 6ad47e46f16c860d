package dev.kage.generator.render;

import static dev.kage.generator.render.Renderer.hex;

import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import dev.kage.generator.plan.Budget;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.plan.Risks;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Renders kage_config.h. */
final class HeaderFile {
  private HeaderFile() {}

  static String render(Plan plan) {
    Device device = plan.device();
    Budget budget = plan.placement().budget();
    List<Range> flash = device.flash();
    Map<String, Object> model = new HashMap<>();
    model.put("device", device.name());
    model.put("cortexM", device.cpu().replace("cortex-m", ""));
    model.put("irqCount", device.irqCount());
    model.put("flashStart", hex(flash.get(0).start()));
    model.put("flashSize", hex(flash.get(flash.size() - 1).end() - flash.get(0).start()));
    model.put("erasure", device.erasure());
    model.put("mpuRegions", device.mpuRegions());
    model.put("userMpu", device.isCortexM7() || !plan.request().userRegions().isEmpty());
    model.put("taskRegions", plan.request().choices().taskRegions());
    model.put("clockControl", hex(device.peripherals().getOrDefault("RCC", 0L)));
    model.put("ethernetIsolated", plan.ethernetIsolated());
    model.put(
        "bootloaders",
        plan.request().choices().bootloaders().stream().map(at -> "X(" + hex(at) + ")").toList());
    model.put("guardRegion", plan.guardRegion());
    model.put("shadowOffset", Renderer.signedHex(plan.placement().shadowOffset()));
    model.put("trustedStack", Budget.TRUSTED_STACK);
    model.put("maxTasks", budget.maxTasks());
    model.put("heapSize", budget.heapBytes());
    model.put("heapShrinks", budget.heapBytes() < plan.request().rtos().heapBytes());
    model.put("onViolation", plan.request().choices().onViolation().toUpperCase(Locale.ROOT));
    model.put("dmaIntoStacks", Risks.isAccepted(plan.request(), Risks.DMA_INTO_STACKS));
    model.put(
        "trustedHandlers",
        plan.trustedInterrupts().stream().map(number -> "X(" + number + ")").toList());
    model.put("untrustedRam", plan.untrustedRam().stream().map(range -> row(range, "")).toList());
    model.put(
        "mediated",
        plan.mediation().rules().stream()
            .map(rule -> row(rule.range(), ", %s, 0x%X".formatted(rule.policy(), rule.argument())))
            .toList());
    model.put(
        "userRegions",
        plan.request().userRegions().stream()
            .map(
                region ->
                    "X(%d, %s, 0x%08X)"
                        .formatted(region.number(), hex(region.base()), region.rasr()))
            .toList());
    return Templates.render("kage_config.h.ftl", model);
  }

  private static String row(Range range, String more) {
    return "X(%s, 0x%X%s) /* %s */".formatted(hex(range.start()), range.size(), more, range.name());
  }
}
