package dev.kage.generator.project;

import dev.kage.generator.Refusal;
import dev.kage.generator.project.Configuration.SourceFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files that a configuration compiles: those in its source folders, links included. */
public final class SourceTree {
  private static final int MAX_DEPTH = 32;

  private final EclipseProject project;
  private final SourceFolder folder;
  private final List<Pattern> exclusions;
  private final SortedMap<String, Path> found;

  private SourceTree(EclipseProject project, SourceFolder folder, SortedMap<String, Path> found) {
    this.project = project;
    this.folder = folder;
    this.exclusions = folder.exclusions().stream().map(SourceTree::pattern).toList();
    this.found = found;
  }

  /** The sources by resource. */
  public static SortedMap<String, Path> of(EclipseProject project, Configuration configuration)
      throws IOException {
    SortedMap<String, Path> found = new TreeMap<>();
    for (SourceFolder folder : configuration.sourceFolders()) {
      SourceTree tree = new SourceTree(project, folder, found);
      tree.visit(folder.resource(), 0);
      for (String link : project.links().keySet()) {
        if (EclipseProject.contains(folder.resource(), link)) {
          tree.visit(link, 0);
        }
      }
    }
    return found;
  }

  private void visit(String resource, int depth) throws IOException {
    String below = resource.substring(folder.resource().length()).replaceFirst("^/", "");
    if (exclusions.stream().anyMatch(exclusion -> exclusion.matcher(below).matches())) {
      return;
    }
    Path path = project.locate(resource);
    if (!Files.isDirectory(path)) {
      Language.of(resource)
          .filter(language -> language != Language.CPP || project.cpp())
          .ifPresent(language -> found.put(resource, path));
      return;
    }
    if (depth > MAX_DEPTH) {
      throw new Refusal(
          "The source folder " + resource + " lies more than " + MAX_DEPTH + " deep.",
          "Remove the symbolic link that makes a loop, or exclude the folder from the build.");
    }
    for (Path child : ProjectFiles.list(path)) {
      String name = ProjectFiles.name(child);
      if (!name.startsWith(".")) {
        visit(resource.isEmpty() ? name : resource + "/" + name, depth + 1);
      }
    }
  }

  /** CDT's patterns: {@code *} and {@code ?} stay within a name, {@code **} crosses folders. */
  private static Pattern pattern(String exclusion) {
    String regex =
        Pattern.compile("\\*\\*/?|[*?]|[^*?]+")
            .matcher(exclusion)
            .replaceAll(
                part ->
                    Matcher.quoteReplacement(
                        switch (part.group()) {
                          case "**/" -> "(?:.*/)?";
                          case "**" -> ".*";
                          case "*" -> "[^/]*";
                          case "?" -> "[^/]";
                          default -> Pattern.quote(part.group());
                        }));
    return Pattern.compile(regex + "(?:/.*)?");
  }
}
