package dev.kage.generator.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.generator.Refusal;
import dev.kage.generator.plan.PlanRequest.Suppression;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.project.ProjectFiles;
import dev.kage.generator.project.PropertiesFile;
import dev.kage.generator.render.Templates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Kage/kage.properties. It is the user's file, so an edit touches one line and no other byte.
 *
 * @param text one character for each byte
 */
public record SettingsFile(String text) {
  private static final String FORMAT = "1";
  private static final String SUPPRESS = "suppress.";

  public static Settings settings(Path file) throws IOException {
    if (!Files.exists(file)) {
      return Settings.NONE;
    }
    Map<String, String> given = PropertiesFile.read(file);
    if (!given.getOrDefault("format", FORMAT).equals(FORMAT)) {
      throw new Refusal(
          "%s has format %s, and this Kage reads format %s."
              .formatted(file, given.get("format"), FORMAT),
          "Use the Kage that wrote it, in Kage/tools, or a newer one.");
    }
    Map<Setting, String> values = new EnumMap<>(Setting.class);
    List<Suppression> suppressions = new ArrayList<>();
    given.forEach(
        (key, value) -> {
          if (key.startsWith(SUPPRESS)) {
            suppressions.add(suppression(file, key, value));
          } else if (!key.equals("format") && !value.isEmpty()) {
            values.put(setting(file, key), value);
          }
        });
    return Settings.of(file, values, suppressions);
  }

  /** The file as it is, or a new one in which every setting is a comment. */
  public static SettingsFile open(Path file) throws IOException {
    return Files.exists(file)
        ? new SettingsFile(new String(ProjectFiles.bytes(file), ISO_8859_1))
        : blank();
  }

  public byte[] bytes() {
    return text.getBytes(ISO_8859_1);
  }

  /** Whether the file holds anything of the user's, other than the choice of compiler. */
  public boolean edited() {
    String plain = with(Compiler.GCC).text.replace("\r", "");
    return !plain.equals(blank().with(Compiler.GCC).text);
  }

  public SettingsFile with(Compiler compiler) {
    return with(Setting.COMPILER.key(), compiler.toString());
  }

  /** Changes the key's line, or else the comment that stands for it, or else adds a line. */
  public SettingsFile with(String key, String value) {
    String name = escaped(key).replaceAll("[ =:]", "\\\\$0");
    String line = name + "=" + escaped(value.strip());
    for (String comment : List.of("", "#")) {
      Matcher existing = line(comment, name).matcher(text);
      if (existing.find()) {
        return new SettingsFile(existing.replaceAll(Matcher.quoteReplacement(line)));
      }
    }
    String end = text.contains("\r\n") ? "\r\n" : "\n";
    return new SettingsFile(text + (text.isEmpty() || text.endsWith("\n") ? "" : end) + line + end);
  }

  private static String escaped(String text) {
    String escaped = text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
    return new String(escaped.getBytes(UTF_8), ISO_8859_1);
  }

  /** Turns a setting's line into a comment. */
  public SettingsFile without(Setting setting) {
    return new SettingsFile(line("", setting.key()).matcher(text).replaceAll("#$0"));
  }

  private static SettingsFile blank() {
    return new SettingsFile(
        Templates.render(
            "project/kage.properties.ftl", Map.of("format", FORMAT, "settings", Setting.values())));
  }

  private static Pattern line(String prefix, String key) {
    return Pattern.compile("(?md)^[ \\t]*" + Pattern.quote(prefix + key) + "[ \\t]*=[^\\r\\n]*");
  }

  private static Setting setting(Path file, String key) {
    return Stream.of(Setting.values())
        .filter(setting -> setting.key().equals(key))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    file + ": there is no setting \"" + key + "\".",
                    Stream.of(Setting.values())
                        .map(Setting::key)
                        .collect(Collectors.joining(", ", "The settings are ", " and suppress."))));
  }

  private static Suppression suppression(Path file, String key, String reason) {
    String[] parts = key.substring(SUPPRESS.length()).split("\\.", 2);
    if (parts.length < 2 || parts[1].isEmpty() || reason.isEmpty()) {
      throw new Refusal(
          file + ": " + key + " lacks a rule, a place or a reason.",
          "Write it as suppress.RULE.WHERE=why the finding is harmless.");
    }
    return new Suppression(parts[0], parts[1], reason);
  }
}
