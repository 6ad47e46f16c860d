package dev.kage.generator.render;

import static dev.kage.generator.render.Renderer.hex;

import dev.kage.generator.device.Range;
import dev.kage.generator.ldscript.LinkerScript;
import dev.kage.generator.ldscript.Partition;
import dev.kage.generator.plan.Placement;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.plan.mpu.Region;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Renders kage.ld. */
final class ScriptFile {
  private static final int RBAR_VALID = 0x10;
  private static final int PRIVILEGED_READ_ONLY = 0b101 << 24;

  private ScriptFile() {}

  static String render(Plan plan) {
    Map<String, Object> model = model(plan);
    Partition.Parts parts =
        new Partition.Parts(
            part("header", model),
            part("regions", model),
            part("before-code", model),
            part("after-code", model),
            part("after-constants", model),
            part("fill", model),
            part("footer", model));
    return Partition.derive(plan.script(), plan.scriptRegions(), parts);
  }

  private static String part(String name, Map<String, Object> model) {
    return Templates.render("linker/" + name + ".ld.ftl", model);
  }

  private static Map<String, Object> model(Plan plan) {
    LinkerScript script = plan.script();
    Placement placement = plan.placement();
    LinkerScript.Section code = script.holding(".text");
    Range flash = script.regionOf(code);
    Map<String, Object> model = new HashMap<>();
    model.put("source", Renderer.plain(script.source().path()));
    model.put("flash", flash.name());
    model.put("code", code.name());
    model.put("codeCanMove", code != script.holding(".isr_vector"));
    model.put("grids", grids(flash));
    model.put("ramSection", lastSectionInMainRam(script));
    model.put("ram", script.holding(".bss").region());
    model.put(
        "regions",
        Map.of(
            "arena",
            span(placement.arena()),
            "shadow",
            span(placement.shadow()),
            "data",
            span(placement.protectedData())));
    model.put("buffers", placement.budget().releasedBuffers());
    model.put("mainStack", span(placement.mainStack()));
    model.put("handlerBytes", 4 * (16 + plan.device().irqCount()));
    model.put("rows", rows(plan));
    model.put("codeRbar", hex(RBAR_VALID | plan.codeRegion()));
    model.put("codeRasr", hex(PRIVILEGED_READ_ONLY | plan.codeAttributes().bits() << 16 | 1));
    model.put(
        "laterRbars",
        IntStream.rangeClosed(plan.codeRegion() + 1, plan.guardRegion())
            .mapToObj(number -> hex(RBAR_VALID | number))
            .toList());
    model.put("shadowOffset", Renderer.signedHex(placement.shadowOffset()));
    return model;
  }

  private static Map<String, String> span(Range range) {
    return Map.of("start", hex(range.start()), "size", "0x%X".formatted(range.size()));
  }

  /** The sizes that an eighth of the code's region can have, up to one that spans all the flash. */
  private static List<String> grids(Range flash) {
    List<String> grids = new ArrayList<>();
    long reach = Long.highestOneBit(flash.start() ^ flash.end() - 1) * 2;
    for (long grid = 128; grid == 128 || grid * 8 <= reach; grid *= 2) {
      grids.add("0x%X".formatted(grid));
    }
    return grids;
  }

  private static String lastSectionInMainRam(LinkerScript script) {
    String ram = script.holding(".bss").region();
    return script.sections().stream()
        .filter(section -> section.region().equals(ram))
        .reduce((first, second) -> second)
        .orElseThrow()
        .name();
  }

  private static List<Map<String, String>> rows(Plan plan) {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Region region : plan.mpu().regions()) {
      rows.add(
          Map.of(
              "rbar", hex(region.base() | RBAR_VALID | rows.size()),
              "rasr", hex(region.rasr()),
              "purpose", Summary.describe(region)));
    }
    return rows;
  }
}
