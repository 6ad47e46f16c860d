package dev.kage.generator.settings;

import dev.kage.generator.Refusal;
import dev.kage.generator.plan.PlanRequest.Banks;
import dev.kage.generator.plan.PlanRequest.Choices;
import dev.kage.generator.plan.PlanRequest.Suppression;
import dev.kage.generator.project.Compiler;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The settings that have been given a value. The planner chooses the others. */
public record Settings(Map<Setting, String> values, List<Suppression> suppressions) {
  public static final Settings NONE = new Settings(Map.of(), List.of());

  /** Checks the values, and names the file that gave a bad one. */
  public static Settings of(
      Path file, Map<Setting, String> values, List<Suppression> suppressions) {
    values.forEach(
        (setting, value) -> {
          if (!setting.accepts(value)) {
            throw new Refusal(
                "%s: %s can't be \"%s\".".formatted(file, setting.key(), value),
                "Give " + setting.expected() + ".");
          }
        });
    return new Settings(Map.copyOf(values), List.copyOf(suppressions));
  }

  public Settings overriddenBy(Settings other) {
    Map<Setting, String> merged = new EnumMap<>(Setting.class);
    merged.putAll(values);
    merged.putAll(other.values);
    return new Settings(merged, suppressions);
  }

  public Optional<Compiler> compiler() {
    return Optional.ofNullable(values.get(Setting.COMPILER))
        .map(name -> Compiler.valueOf(name.toUpperCase(Locale.ROOT)));
  }

  public List<String> list(Setting setting) {
    return Stream.of(values.getOrDefault(setting, "").split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  public Choices choices() {
    return new Choices(
        number(Setting.STACK_BUDGET),
        number(Setting.MAIN_STACK),
        number(Setting.MAX_TASKS),
        number(Setting.PROTECTED_DATA),
        number(Setting.TASK_REGIONS).orElse(0),
        Banks.valueOf(values.getOrDefault(Setting.BANKS, "auto").toUpperCase(Locale.ROOT)),
        values.getOrDefault(Setting.ON_VIOLATION, "reset"),
        list(Setting.BOOTLOADERS).stream().map(Long::decode).toList(),
        list(Setting.ACCEPTED_RISKS),
        suppressions);
  }

  private OptionalInt number(Setting setting) {
    String value = values.get(setting);
    return value == null ? OptionalInt.empty() : OptionalInt.of(Integer.decode(value));
  }
}
