package dev.kage.workflow.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where this machine keeps its tools, for one project. The launchers read the file too, so it is
 * plain {@code key=value} lines of UTF-8, in which a backslash stands for itself.
 */
public record LocalSettings(Path project) {
  public static final String FILE = "Kage/local.properties";

  public Optional<String> get(String key) throws IOException {
    return lines().stream()
        .filter(line -> sets(line, key))
        .map(line -> line.substring(line.indexOf('=') + 1).strip())
        .reduce((earlier, later) -> later)
        .filter(value -> !value.isEmpty());
  }

  /** The key is {@code java} or a {@link Tool}'s. The user's other lines stay. */
  public void set(String key, Path program) throws IOException {
    if (!get(key).equals(Optional.of(program.toString()))) {
      var lines = new ArrayList<>(lines());
      lines.removeIf(line -> sets(line, key));
      lines.add(key + "=" + program);
      Files.write(project.resolve(FILE), lines);
    }
  }

  private static boolean sets(String line, String key) {
    return line.matches("\\s*" + key + "\\s*=.*");
  }

  private List<String> lines() throws IOException {
    Path file = project.resolve(FILE);
    return Files.exists(file)
        ? new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "").lines().toList()
        : List.of();
  }
}
