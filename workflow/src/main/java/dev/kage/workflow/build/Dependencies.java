package dev.kage.workflow.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads the make rule in which a compiler lists the files that it read. */
final class Dependencies {
  private Dependencies() {}

  static List<Path> read(Path file, Path directory) throws IOException {
    if (!Files.exists(file)) {
      return List.of();
    }
    return parse(new String(Files.readAllBytes(file), UTF_8)).stream()
        .map(directory::resolve)
        .toList();
  }

  static List<String> parse(String text) {
    String rule = text.replaceAll("\\\\\r?\n", " ").lines().findFirst().orElse("");
    return Stream.of(rule.substring(rule.indexOf(": ") + 1).split("(?<!\\\\) +"))
        .filter(word -> !word.isEmpty())
        .map(word -> word.replace("\\ ", " ").replace("\\#", "#").replace("$$", "$"))
        .toList();
  }
}
