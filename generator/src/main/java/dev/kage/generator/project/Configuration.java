package dev.kage.generator.project;

import dev.kage.generator.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A build configuration of a .cproject file.
 *
 * @param element the {@code cconfiguration}
 * @param settings the {@code configuration} inside it
 */
public record Configuration(Element element, Element settings) {

  /** A source folder, and the paths or patterns below it that are left out of the build. */
  public record SourceFolder(String resource, List<String> exclusions) {}

  public static List<Configuration> of(XmlFile cproject) {
    List<Configuration> found =
        cproject.root().all("cconfiguration").stream()
            .flatMap(
                e -> e.all("configuration").stream().limit(1).map(s -> new Configuration(e, s)))
            .filter(
                configuration -> configuration.settings.get("parent").startsWith(Options.PREFIX))
            .toList();
    if (found.isEmpty()) {
      throw new Refusal(
          cproject.path() + " has no STM32CubeIDE build configuration.",
          "In CubeMX, choose the STM32CubeIDE toolchain and generate the code.");
    }
    for (Configuration configuration : found) {
      if (!configuration.name().matches("[^./\\\\][^/\\\\]*")) {
        throw new Refusal(
            cproject.path() + " has a configuration named \"" + configuration.name() + "\".",
            "Give it a name that can be a folder's.");
      }
    }
    return found;
  }

  public String name() {
    return settings.get("name");
  }

  /** The options of the configuration as a whole. */
  public Options options() {
    return options("");
  }

  /** The options for one resource: each folder's override those of the folder above. */
  public Options options(String resource) {
    List<Element> applicable =
        settings.children().stream()
            .filter(info -> info.tag().equals("folderInfo") || info.tag().equals("fileInfo"))
            .filter(info -> EclipseProject.contains(trim(info.get("resourcePath")), resource))
            .sorted(Comparator.comparing(info -> info.get("resourcePath").length()))
            .toList();
    Options options = Options.NONE;
    for (Element info : applicable) {
      options = options.overriddenBy(info);
    }
    return options;
  }

  /** The {@code entry} elements that name source folders. With none, the whole project is one. */
  public List<Element> sourceEntries() {
    return settings.all("sourceEntries").stream().flatMap(all -> all.children().stream()).toList();
  }

  public List<SourceFolder> sourceFolders() {
    if (sourceEntries().isEmpty()) {
      return List.of(new SourceFolder("", List.of()));
    }
    return sourceEntries().stream().map(Configuration::sourceFolder).toList();
  }

  public static SourceFolder sourceFolder(Element entry) {
    return new SourceFolder(
        trim(entry.get("name")),
        Stream.of(entry.get("excluding").split("\\|"))
            .map(Configuration::trim)
            .filter(exclusion -> !exclusion.isEmpty())
            .toList());
  }

  private static String trim(String resource) {
    return resource.replaceAll("^/|/$", "");
  }
}
