package dev.kage.generator.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.generator.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads a project's files within a limit of size, and names them as build files do. */
public final class ProjectFiles {
  private static final int MAX_MEGABYTES = 16;

  private ProjectFiles() {}

  public static byte[] bytes(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new Refusal(
          file + " does not exist.", "Restore it, and check the letter case of its name.");
    }
    if (Files.size(file) > MAX_MEGABYTES << 20) {
      throw new Refusal(
          file + " is larger than " + MAX_MEGABYTES + " MB.", "Check that it is the right file.");
    }
    return Files.readAllBytes(file);
  }

  /** The text with no byte order mark and with LF line ends. It is not for writing back. */
  public static String text(Path file) throws IOException {
    return new String(bytes(file), UTF_8).replace("\uFEFF", "").replace("\r\n", "\n");
  }

  /** A folder's entries, in an order that is the same on every system. */
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted((a, b) -> name(a).compareTo(name(b))).toList();
    }
  }

  /** A path that a build file gives. One that this system can't spell leads to no file. */
  public static Path resolve(Path folder, String name) {
    try {
      return folder.resolve(name).normalize();
    } catch (InvalidPathException e) {
      return folder.resolve(name.replaceAll("[^\\w./-]", "_")).normalize();
    }
  }

  public static String name(Path path) {
    return String.valueOf(path.getFileName());
  }

  /** The way from a folder to a path, with forward slashes. There is none to another drive. */
  public static String relative(Path folder, Path path) {
    Path way = folder.getRoot().equals(path.getRoot()) ? folder.relativize(path) : path;
    return way.toString().isEmpty() ? "." : way.toString().replace(File.separatorChar, '/');
  }

  public static Refusal malformed(Path file, int line, String problem) {
    return new Refusal(
        file + ":" + line + ": " + problem, "Mend that line, or restore the file from a backup.");
  }
}
