package dev.kage.generator.project;

import dev.kage.generator.Refusal;
import dev.kage.generator.plan.PlanRequest.UserRegion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the MPU regions that a project sets up in CubeMX, as values of RBAR and RASR. */
public final class UserRegions {
  private static final Pattern SIZE = Pattern.compile("MPU_REGION_SIZE_(\\d{1,3})(|K|M|G)B");
  private static final Pattern NUMBER = Pattern.compile("Region(\\d{1,2})_");
  private static final Map<String, Integer> ACCESS =
      Map.of(
          "MPU_REGION_PRIV_RW", 1,
          "MPU_REGION_PRIV_RW_URO", 2,
          "MPU_REGION_FULL_ACCESS", 3,
          "MPU_REGION_PRIV_RO", 5,
          "MPU_REGION_PRIV_RO_URO", 6);

  /** The region that CubeMX proposes against speculative reads, in keys that end in _Spec. */
  private static final Map<String, String> AGAINST_SPECULATION =
      Map.of(
          "Enable",
          "MPU_REGION_ENABLE",
          "Size",
          "MPU_REGION_SIZE_4GB",
          "SubRegionDisable",
          "0x87",
          "IsShareable",
          "MPU_ACCESS_SHAREABLE",
          "DisableExec",
          "MPU_INSTRUCTION_ACCESS_DISABLE");

  private final Ioc ioc;
  private final Map<String, String> values;
  private final String suffix;

  private UserRegions(Ioc ioc, Map<String, String> values, String suffix) {
    this.ioc = ioc;
    this.values = values;
    this.suffix = suffix;
  }

  /** The enabled regions, by number. {@code cpu} is {@code cortex-m7} or the like. */
  public static List<UserRegion> read(Ioc ioc, String cpu) {
    Map<String, String> values = ioc.under(cpu.replace("cortex-m", "CORTEX_M") + ".");
    List<String> suffixes = new ArrayList<>();
    if ("1".equals(values.get("default_mode_Activation"))) {
      suffixes.add("_Spec");
    }
    values.keySet().stream()
        .filter(key -> key.startsWith("Enable") && NUMBER.matcher(key).find())
        .forEach(key -> suffixes.add(key.substring("Enable".length())));
    return suffixes.stream()
        .map(suffix -> new UserRegions(ioc, values, suffix))
        .filter(region -> region.get("Enable").equals("MPU_REGION_ENABLE"))
        .map(UserRegions::region)
        .sorted(Comparator.comparing(UserRegion::number))
        .toList();
  }

  private UserRegion region() {
    Matcher number = NUMBER.matcher(suffix);
    int rasr =
        bit(get("DisableExec").endsWith("DISABLE")) << 28
            | ACCESS.getOrDefault(get("AccessPermission"), 0) << 24
            | (int) (number("TypeExtField") & 7) << 19
            | bit(get("IsShareable").equals("MPU_ACCESS_SHAREABLE")) << 18
            | bit(get("IsCacheable").equals("MPU_ACCESS_CACHEABLE")) << 17
            | bit(get("IsBufferable").equals("MPU_ACCESS_BUFFERABLE")) << 16
            | (int) (number("SubRegionDisable") & 0xff) << 8
            | (sizeLog2() - 1) << 1
            | 1;
    return new UserRegion(
        number.find() ? Integer.parseInt(number.group(1)) : 0, number("BaseAddress"), rasr);
  }

  /** A parameter that is at CubeMX's default is absent, and comes out empty. */
  private String get(String parameter) {
    String fallback = suffix.equals("_Spec") ? AGAINST_SPECULATION.getOrDefault(parameter, "") : "";
    return values.getOrDefault(parameter + suffix, fallback);
  }

  private int sizeLog2() {
    Matcher size = SIZE.matcher(get("Size").isEmpty() ? "MPU_REGION_SIZE_32B" : get("Size"));
    if (!size.matches()) {
      throw unreadable("Size");
    }
    int unit = size.group(2).isEmpty() ? 0 : 10 * ("KMG".indexOf(size.group(2)) + 1);
    return unit + Integer.numberOfTrailingZeros(Integer.parseInt(size.group(1)));
  }

  private long number(String parameter) {
    String text = get(parameter).replace("MPU_TEX_LEVEL", "");
    return text.isEmpty() ? 0 : Expression.value(text).orElseThrow(() -> unreadable(parameter));
  }

  private Refusal unreadable(String parameter) {
    return new Refusal(
        "%s: Kage can't read %s=%s.".formatted(ioc.path(), parameter + suffix, get(parameter)),
        "In CubeMX, give that setting of the MPU region as a plain number.");
  }

  private static int bit(boolean set) {
    return set ? 1 : 0;
  }
}
