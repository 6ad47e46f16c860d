package dev.kage.generator.device;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.kage.generator.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks chips up in {@code generator-templates/devices}, which holds a file for each family. */
public final class Devices {
  /** After the flash size come the package and temperature codes, then an L1's variant. */
  private static final Pattern ORDER_CODE =
      Pattern.compile("(STM32L1\\w{4})\\w\\w([AX])|(STM32\\w{6})\\w*");

  private static final JsonDeserializer<Long> HEX =
      (json, type, c) -> Long.decode(json.getAsString());
  private static final Gson GSON =
      new GsonBuilder()
          .registerTypeAdapter(long.class, HEX)
          .registerTypeAdapter(Long.class, HEX)
          .create();

  private static final Map<String, String> WHY_REFUSED =
      Map.of(
          "no-mpu",
          "has no MPU, so nothing can keep untrusted code out of protected memory.",
          "cortex-m0",
          "runs on a Cortex-M0 or M0+, which lacks the unprivileged stores that Kage rests on.",
          "armv8-m",
          "has an Armv8-M processor, whose MPU Kage doesn't support yet.",
          "application-processor",
          "is a microprocessor whose firmware runs from RAM.");
  private static final String CHOOSE_ANOTHER =
      "Choose an STM32 with a Cortex-M3, M4 or M7 and an MPU; docs/chips.md lists them.";

  private static final Map<List<String>, Device> FOUND = new ConcurrentHashMap<>();

  private record Family(Map<String, Line> lines, List<Chip> chips) {}

  private record Line(
      List<Device.Guard> guards, Map<String, Long> peripherals, Map<String, Integer> interrupts) {}

  private record Chip(
      List<String> parts,
      String line,
      String cpu,
      int mpuRegions,
      int irqCount,
      List<Range> flash,
      Device.Erasure erasure,
      List<Device.Bank> ram,
      List<Alias> aliases) {}

  private Devices() {}

  /**
   * Describes a chip, or refuses it by name.
   *
   * @param part CubeMX's name for it, such as {@code STM32L475VGTx}
   * @param core {@code CM7} or {@code CM4} on a chip with two cores, else empty
   */
  public static Device find(String part, String core) {
    return FOUND.computeIfAbsent(List.of(part, core), key -> lookUp(part, core));
  }

  private static Device lookUp(String part, String core) {
    String name = shortName(part);
    String onCore =
        name + "-" + (core.isEmpty() ? "CM4" : core.toUpperCase(Locale.ROOT).replace("PLUS", "P"));
    JsonObject refused = read("refused", JsonObject.class).orElseThrow();
    for (String reason : refused.keySet()) {
      if (onCore.matches(refused.get(reason).getAsString())) {
        throw new Refusal(name + " " + WHY_REFUSED.get(reason), CHOOSE_ANOTHER);
      }
    }
    return Optional.of(name)
        .filter(text -> text.matches("\\w{7}[\\w-]*"))
        .flatMap(text -> read(text.substring(0, 7).toLowerCase(Locale.ROOT), Family.class))
        .flatMap(family -> select(family, name).or(() -> select(family, onCore)))
        .orElseThrow(() -> new Refusal("Kage doesn't know the chip " + part + ".", CHOOSE_ANOTHER));
  }

  /** Reads a description that has the shape of {@link Device}. */
  public static Device parse(String path, String json) {
    try {
      JsonObject fields = JsonParser.parseString(json).getAsJsonObject();
      for (RecordComponent field : Device.class.getRecordComponents()) {
        if (!fields.has(field.getName())) {
          throw new JsonParseException("it has no " + field.getName());
        }
      }
      return GSON.fromJson(fields, Device.class);
    } catch (JsonParseException | IllegalStateException | NumberFormatException e) {
      throw new Refusal(
          path + " describes no device: " + e.getMessage().lines().findFirst().orElse("") + ".",
          "Mend it, or delete it to use the chip of the .ioc file.");
    }
  }

  private static String shortName(String part) {
    String name = part.toUpperCase(Locale.ROOT);
    Matcher code = ORDER_CODE.matcher(name);
    if (!code.matches()) {
      return name;
    }
    return code.group(3) != null ? code.group(3) : code.group(1) + "-" + code.group(2);
  }

  private static Optional<Device> select(Family family, String name) {
    return family.chips.stream()
        .filter(chip -> chip.parts.contains(name))
        .findFirst()
        .map(chip -> describe(name, chip, family.lines.get(chip.line)));
  }

  private static Device describe(String name, Chip chip, Line line) {
    return new Device(
        name,
        chip.cpu,
        chip.mpuRegions,
        chip.irqCount,
        chip.flash,
        chip.erasure,
        chip.ram,
        chip.aliases,
        line.peripherals,
        line.interrupts,
        line.guards);
  }

  private static <T> Optional<T> read(String file, Class<T> type) {
    try (InputStream in =
        Devices.class.getResourceAsStream("/generator-templates/devices/" + file + ".json")) {
      return Optional.ofNullable(in)
          .map(bytes -> GSON.fromJson(new InputStreamReader(bytes, StandardCharsets.UTF_8), type));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
