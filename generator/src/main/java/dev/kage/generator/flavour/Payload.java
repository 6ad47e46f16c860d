package dev.kage.generator.flavour;

import dev.kage.generator.change.Edits;
import dev.kage.generator.project.ProjectFiles;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A tree of files that Kage copies into a project as it is.
 *
 * @param files by their path below the tree's root, with forward slashes
 */
public record Payload(SortedMap<String, byte[]> files) {

  /** The root may be on any {@link FileSystem}, a jar's included. */
  public static Payload read(Path root) throws IOException {
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (var file : list(root).entrySet()) {
      files.put(file.getKey(), Files.readAllBytes(file.getValue()));
    }
    return new Payload(files);
  }

  /** Archives and Windows checkouts lose the executable bit, so a script's content decides. */
  public static boolean executable(byte[] content) {
    return content.length > 1 && content[0] == '#' && content[1] == '!';
  }

  /** Makes a folder hold these files and no others. */
  public void copyTo(Path folder, Edits edits) throws IOException {
    for (var file : files.entrySet()) {
      edits.write(folder.resolve(file.getKey()), file.getValue(), executable(file.getValue()));
    }
    if (Files.isDirectory(folder)) {
      SortedMap<String, Path> others = list(folder);
      others.keySet().removeAll(files.keySet());
      others.values().forEach(edits::delete);
    }
  }

  private static SortedMap<String, Path> list(Path root) throws IOException {
    SortedMap<String, Path> found = new TreeMap<>();
    Path real = root.toRealPath();
    try (Stream<Path> paths = Files.walk(real)) {
      paths
          .filter(Files::isRegularFile)
          .map(path -> ProjectFiles.relative(real, path))
          .filter(name -> !name.contains("__pycache__"))
          .forEach(name -> found.put(name, root.resolve(name)));
    }
    return found;
  }
}
