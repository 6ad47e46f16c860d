package dev.kage.ide.core.findings;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.kage.generator.Refusal;
import dev.kage.generator.project.ProjectFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the kage.sarif that each link leaves, whether the scanner or the hardener wrote it. */
final class Sarif {
  /**
   * @param line 0 if there is none, and then the file is an image or an object
   * @param function empty if it is not known, as is {@code help}
   */
  record Finding(
      String rule,
      boolean error,
      String message,
      String help,
      Optional<Path> file,
      int line,
      String function) {}

  private record Log(List<Run> runs) {}

  private record Run(Tool tool, List<Result> results) {}

  private record Tool(Driver driver) {}

  private record Driver(List<Rule> rules) {}

  private record Rule(String id, Text shortDescription, Text help) {}

  private record Text(String text) {}

  private record Result(
      String ruleId, String level, Text message, List<Location> locations, List<?> suppressions) {}

  private record Location(Physical physicalLocation, List<Logical> logicalLocations) {}

  private record Physical(Artifact artifactLocation, Region region) {}

  private record Artifact(URI uri) {}

  private record Region(int startLine) {}

  private record Logical(String name) {}

  private Sarif() {}

  /** The errors, and the warnings that the user has not suppressed. */
  static List<Finding> read(Path file) throws IOException {
    try {
      Log log = new Gson().fromJson(ProjectFiles.text(file), Log.class);
      return items(log == null ? null : log.runs())
          .flatMap(
              run ->
                  items(run.results())
                      .filter(result -> !result.level().equals("note"))
                      .filter(result -> items(result.suppressions()).findAny().isEmpty())
                      .map(result -> finding(file, run, result)))
          .toList();
    } catch (JsonParseException damaged) {
      throw new Refusal(file + " is damaged.", "Clean the project, and build it again.");
    }
  }

  private static Finding finding(Path sarif, Run run, Result result) {
    Location location = result.locations().get(0);
    Region region = location.physicalLocation().region();
    return new Finding(
        result.ruleId(),
        result.level().equals("error"),
        result.message().text(),
        items(run.tool().driver().rules())
            .filter(rule -> rule.id().equals(result.ruleId()))
            .map(rule -> rule.shortDescription().text() + "\n\n" + rule.help().text())
            .findFirst()
            .orElse(""),
        path(sarif.toUri().resolve(location.physicalLocation().artifactLocation().uri())),
        region == null ? 0 : region.startLine(),
        items(location.logicalLocations()).map(Logical::name).findFirst().orElse(""));
  }

  private static Optional<Path> path(URI uri) {
    try {
      return Optional.of(Path.of(uri).normalize());
    } catch (IllegalArgumentException builtOnAnotherSystem) {
      return Optional.empty();
    }
  }

  private static <T> Stream<T> items(List<T> optional) {
    return Stream.ofNullable(optional).flatMap(List::stream);
  }
}
