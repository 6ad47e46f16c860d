package dev.kage.generator.pack;

import dev.kage.generator.project.Ioc;
import dev.kage.generator.project.Project;
import dev.kage.generator.settings.Setting;
import dev.kage.generator.settings.Settings;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads from the .ioc file whether the pack is ticked, and its parameters. */
public final class Tick {
  static final String VENDOR = "Kage";
  static final String NAME = "Kage-FreeRTOS";
  static final String CLASS = "Security";
  static final String GROUP = "Kage FreeRTOS";

  /** The tick box and the component's selector: class and group, as CubeMX mangles them. */
  static final String MODE = CLASS + "Jj" + GROUP.replace(" ", "Oo");

  private Tick() {}

  /** The settings that CubeMX holds, if the pack is ticked for this project's core. */
  public static Optional<Settings> read(Project project) {
    Ioc ioc = project.ioc();
    String pack = VENDOR + "." + NAME + ".";
    String checked = Ioc.suffix(project.core()) + "." + MODE + "_Checked";
    // Each key holds the pack's version, and any version will do.
    return ioc.under(pack).entrySet().stream()
        .filter(entry -> entry.getKey().endsWith(checked) && entry.getValue().equals("true"))
        .map(entry -> ioc.under(pack + entry.getKey().replace(MODE + "_Checked", "")))
        .findFirst()
        .map(parameters -> settings(ioc, parameters));
  }

  /** A parameter's default, which stands for "not set here". */
  static String unset(Setting setting) {
    return switch (setting.form()) {
      case CHOICE -> "auto";
      case NUMBER -> "0";
      case PATHS, NAMES -> "\"\"";
    };
  }

  private static Settings settings(Ioc ioc, Map<String, String> parameters) {
    Map<Setting, String> values = new EnumMap<>(Setting.class);
    for (Setting setting : Setting.values()) {
      String value = parameters.getOrDefault(setting.key(), "");
      if (!value.isEmpty() && !value.equals(unset(setting))) {
        values.put(setting, value.replace("\"", ""));
      }
    }
    return Settings.of(ioc.path(), values, List.of());
  }
}
