package dev.kage.generator.project;

import dev.kage.generator.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The variables of CubeMX's Makefile. This is no make: it takes every assignment whatever its
 * condition, and knows no functions. That is enough to find the script and the kernel; the build
 * itself takes its sources and flags from make.
 */
public record Makefile(Path path, Map<String, String> variables) {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?m)^ *([\\w-]+)[ \\t]*([:+?]?)=([^#\\n]*)");
  private static final Pattern REFERENCE = Pattern.compile("\\$[({]([\\w-]+)[)}]");
  private static final int MAX_VALUE = 1 << 20;

  public static Makefile read(Path path) throws IOException {
    Map<String, String> variables = new LinkedHashMap<>();
    Matcher assignment = ASSIGNMENT.matcher(ProjectFiles.text(path).replace("\\\n", " "));
    while (assignment.find()) {
      String value =
          REFERENCE
              .matcher(assignment.group(3))
              .replaceAll(
                  name -> Matcher.quoteReplacement(variables.getOrDefault(name.group(1), "")));
      String all =
          switch (assignment.group(2)) {
            case "+" -> variables.getOrDefault(assignment.group(1), "") + " " + value;
            case "?" -> variables.getOrDefault(assignment.group(1), value);
            default -> value;
          };
      if (all.length() > MAX_VALUE) {
        throw new Refusal(
            path + ": " + assignment.group(1) + " is longer than 1 MB.", "Check its definition.");
      }
      variables.put(assignment.group(1), all.strip());
    }
    return new Makefile(path, variables);
  }

  /** The value of one of the variables that CubeMX always defines. */
  public String variable(String name) {
    if (variables.getOrDefault(name, "").isEmpty()) {
      throw new Refusal(
          path + " does not define " + name + ", as the Makefiles of CubeMX do.",
          "Define it there with a plain assignment, or generate the Makefile again.");
    }
    return variables.get(name);
  }

  public Stock stock() {
    List.of("TARGET", "BUILD_DIR", "OBJECTS").forEach(this::variable);
    List<String> words = List.of(String.join(" ", variables.values()).split("\\s+"));
    return new Stock(
        locate(variable("LDSCRIPT")),
        words.stream()
            .filter(word -> word.matches("[^$%*:]+\\.c"))
            .map(this::locate)
            .distinct()
            .toList(),
        after("-I", words).stream().map(this::locate).toList(),
        after("-D", words),
        List.of(path));
  }

  private static List<String> after(String flag, List<String> words) {
    return words.stream()
        .filter(w -> w.startsWith(flag))
        .map(w -> w.substring(2))
        .distinct()
        .toList();
  }

  private Path locate(String name) {
    return ProjectFiles.resolve(path.getParent(), name.replace("\"", ""));
  }
}
