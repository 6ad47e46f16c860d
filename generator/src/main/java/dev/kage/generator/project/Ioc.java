package dev.kage.generator.project;

import dev.kage.generator.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * CubeMX's project file. On a chip with two cores, {@code core} is {@code CM7} or the like, and a
 * key such as {@code FREERTOS_M7.Tasks01} belongs to that core alone. Otherwise it is empty.
 */
public record Ioc(Path path, SortedMap<String, String> values) {

  public static Ioc read(Path path) throws IOException {
    Ioc ioc = new Ioc(path, PropertiesFile.read(path));
    if (ioc.part().isEmpty()) {
      throw new Refusal(
          path + " names no chip: it has no Mcu.UserName line.",
          "Save the project again in CubeMX, or restore the file from a backup.");
    }
    return ioc;
  }

  /** A key's value, which is empty if the key is absent. */
  public String get(String key) {
    return values.getOrDefault(key, "");
  }

  /** The values whose keys have a prefix, by the rest of their keys. */
  public SortedMap<String, String> under(String prefix) {
    SortedMap<String, String> found = new TreeMap<>();
    values
        .subMap(prefix, prefix + Character.MAX_VALUE)
        .forEach((key, value) -> found.put(key.substring(prefix.length()), value));
    return found;
  }

  public String part() {
    return get("Mcu.UserName");
  }

  /** The chip's cores if it has several, such as {@code CM7} and {@code CM4}. */
  public List<String> cores() {
    return numbered("Mcu.Context").stream()
        .filter(context -> context.matches("CortexM(7|4|0Plus)"))
        .map(context -> context.equals("CortexM0Plus") ? "CM0PLUS" : context.replace("ortex", ""))
        .toList();
  }

  /** The peripherals and middleware that are switched on, without the other core's own. */
  public Set<String> peripherals(String core) {
    Set<String> found = new TreeSet<>();
    for (String name : numbered("Mcu.IP")) {
      found.add(name.endsWith(suffix(core)) ? name.replace(suffix(core), "") : name);
    }
    return found;
  }

  /** FreeRTOS's parameters that differ from CubeMX's defaults. */
  public SortedMap<String, String> freeRtos(String core) {
    SortedMap<String, String> found = under("FREERTOS.");
    found.putAll(under("FREERTOS" + suffix(core) + "."));
    return found;
  }

  public boolean hasFreeRtos(String core) {
    return peripherals(core).contains("FREERTOS")
        || numbered("Mcu.ThirdParty").stream().anyMatch(pack -> pack.contains("X-CUBE-FREERTOS"));
  }

  /** What CubeMX appends to a name that belongs to one core, such as {@code _M7}. */
  public static String suffix(String core) {
    return core.replaceFirst("^C", "_");
  }

  private List<String> numbered(String prefix) {
    SortedMap<String, String> found = under(prefix);
    found.keySet().removeIf(rest -> !rest.matches("\\d+"));
    return List.copyOf(found.values());
  }
}
