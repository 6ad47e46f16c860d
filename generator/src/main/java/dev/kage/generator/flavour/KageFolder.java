package dev.kage.generator.flavour;

import dev.kage.generator.Refusal;
import dev.kage.generator.change.Edits;
import dev.kage.generator.project.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The folder Kage/ of a project: what it holds, and which of that is Kage's to remove. */
public record KageFolder(Path path) {
  public static final String NAME = "Kage";
  public static final String MIDDLEWARE = NAME + "/middleware";
  public static final String TOOLS = NAME + "/tools";
  public static final String SCRIPT = NAME + "/kage.ld";

  /** What the name of a stock configuration gets in its protected twin. */
  public static final String PREFIX = "Kage-";

  private static final Set<String> GENERATED =
      Set.of(
          ".gitattributes",
          ".gitignore",
          "after-generation.cmd",
          "build.cmake",
          "kage.cmake",
          "kage.ld",
          "kage.mk",
          "kage_config.h",
          "local.properties",
          "measured.txt",
          "middleware",
          "plan.json",
          "stamp.txt",
          "tools");

  public static KageFolder of(Path project) {
    return new KageFolder(project.resolve(NAME));
  }

  public Path settings() {
    return path.resolve("kage.properties");
  }

  public Path stamp() {
    return path.resolve("stamp.txt");
  }

  public Path measurement() {
    return path.resolve("measured.txt");
  }

  public Path middleware() {
    return path.resolveSibling(MIDDLEWARE);
  }

  public Path tools() {
    return path.resolveSibling(TOOLS);
  }

  public boolean enabled() {
    return Files.exists(path.resolve("plan.json")) || Files.exists(stamp());
  }

  /** The settings file is written first, so it marks the folder as Kage's. */
  public void requireOwn() throws IOException {
    boolean foreign =
        Files.exists(path)
            && !Files.exists(settings())
            && !enabled()
            && !(Files.isDirectory(path) && ProjectFiles.list(path).isEmpty());
    if (foreign) {
      throw new Refusal(path + " exists and is not Kage's.", "Give it another name.");
    }
  }

  /**
   * Removes what Kage generated. Settings that the user has edited stay, as do the user's files.
   */
  public void remove(boolean keepSettings, Edits edits) throws IOException {
    if (!Files.isDirectory(path)) {
      return;
    }
    List<Path> entries = ProjectFiles.list(path);
    List<Path> kept =
        entries.stream()
            .filter(entry -> !GENERATED.contains(ProjectFiles.name(entry)))
            .filter(entry -> keepSettings || !entry.equals(settings()))
            .toList();
    if (kept.isEmpty()) {
      edits.delete(path);
    } else if (Files.exists(settings()) || enabled()) {
      entries.stream().filter(entry -> !kept.contains(entry)).forEach(edits::delete);
      kept.forEach(entry -> edits.note("Kept " + entry + ", which holds your own work."));
    }
  }
}
