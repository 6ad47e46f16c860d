package dev.kage.workflow.build;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;

/**
 * Remembers which command made a file from which others. Times are compared for equality, so an
 * older file that is put back counts as a change, and so does an output that the IDE has remade.
 */
record Receipt(Path output, List<String> command) {

  boolean holds(List<Path> inputs) throws IOException {
    return Files.exists(file()) && Files.readString(file()).equals(text(inputs));
  }

  /** An input saved while the command ran may have been read before that, so it earns none. */
  void write(List<Path> inputs, Instant start) throws IOException {
    Instant now = Instant.now();
    for (Path input : inputs) {
      if (!Files.exists(input)) {
        return;
      }
      Instant saved = Files.getLastModifiedTime(input).toInstant();
      if (saved.isAfter(start) && saved.isBefore(now)) {
        return;
      }
    }
    Files.writeString(file(), text(inputs));
  }

  private Path file() {
    return Path.of(output + ".receipt");
  }

  private String text(List<Path> inputs) {
    return String.join("\n", command)
        + state(output)
        + inputs.stream().map(Receipt::state).collect(joining());
  }

  private static String state(Path path) {
    try {
      var found = Files.readAttributes(path, BasicFileAttributes.class);
      return "\n" + found.lastModifiedTime().toMillis() + " " + found.size() + " " + path;
    } catch (IOException missing) {
      return "\nno " + path;
    }
  }
}
