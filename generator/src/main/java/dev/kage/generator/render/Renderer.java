package dev.kage.generator.render;

import dev.kage.generator.plan.Plan;
import java.util.Map;
import java.util.TreeMap;

/** Turns a plan into the files of a project's {@code Kage} folder. */
public final class Renderer {
  private Renderer() {}

  /** The text of each file, by its name. */
  public static Map<String, String> files(Plan plan) {
    String json = PlanFile.render(plan);
    // CubeIDE links again after a change to the script, but knows nothing of plan.json.
    String follower = "\n/* For plan.json %08x */\n".formatted(json.hashCode());
    return new TreeMap<>(
        Map.of(
            "kage.ld",
            ScriptFile.render(plan) + follower,
            "kage_config.h",
            HeaderFile.render(plan),
            "plan.json",
            json));
  }

  /** The memory plan, MPU regions, trust split and RAM cost, for people. */
  public static String summary(Plan plan) {
    return Summary.render(plan);
  }

  static String hex(long value) {
    return "0x%08X".formatted(value);
  }

  static String signedHex(long value) {
    return value < 0 ? "-" + hex(-value) : hex(value);
  }

  /** Keeps a user's text from ending the comment or the string that it stands in. */
  static String plain(String text) {
    return text.replaceAll("[*\"\\\\\\p{Cntrl}]", "_");
  }
}
