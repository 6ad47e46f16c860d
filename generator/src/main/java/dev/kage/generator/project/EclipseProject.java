package dev.kage.generator.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.generator.Refusal;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The .project file. A <i>resource</i> is a path as the IDE shows it, relative to the project.
 *
 * @param links where the resources lie that are not in the project's folder
 */
public record EclipseProject(
    Path folder, String name, boolean cpp, NavigableMap<String, Path> links) {
  private static final Pattern VARIABLE =
      Pattern.compile("(?:\\$\\{)?(?:PARENT-(\\d{1,2})-)?(\\w+)}?(?:/+(.*))?");

  public static EclipseProject read(Path folder) throws IOException {
    Element root = XmlFile.read(folder.resolve(".project")).root();
    if (root.childText("name").isEmpty()) {
      throw new Refusal(
          folder.resolve(".project") + " gives the project no name.", "Restore it from a backup.");
    }
    Map<String, Path> variables = new HashMap<>();
    variables.put("PROJECT_LOC", folder);
    variables.put("WORKSPACE_LOC", folder.resolve("..").normalize());
    for (Element variable : root.all("variable")) {
      Path value = locate(decode(variable.childText("value")), folder, variables);
      variables.put(variable.childText("name"), value);
    }
    NavigableMap<String, Path> links = new TreeMap<>();
    for (Element link : root.all("link")) {
      String location = link.childText("location") + decode(link.childText("locationURI"));
      if (!location.startsWith("virtual:")) {
        links.put(link.childText("name"), locate(location, folder, variables));
      }
    }
    boolean cpp = root.all("nature").stream().anyMatch(n -> n.text().endsWith(".ccnature"));
    return new EclipseProject(folder, root.childText("name"), cpp, links);
  }

  /** Where a resource lies on disk. */
  public Path locate(String resource) {
    for (Map.Entry<String, Path> link : links.headMap(resource, true).descendingMap().entrySet()) {
      if (contains(link.getKey(), resource)) {
        String rest = resource.substring(link.getKey().length());
        return ProjectFiles.resolve(link.getValue(), "." + rest);
      }
    }
    return ProjectFiles.resolve(folder, resource);
  }

  /** Whether a resource is another or lies below it. The project itself is the empty resource. */
  public static boolean contains(String outer, String resource) {
    return outer.isEmpty() || resource.equals(outer) || resource.startsWith(outer + "/");
  }

  private static Path locate(String location, Path folder, Map<String, Path> variables) {
    Matcher parts = VARIABLE.matcher(location);
    if (!parts.matches() || !variables.containsKey(parts.group(2))) {
      return ProjectFiles.resolve(folder, location.replaceFirst("^file:(/(?=\\w:))?", ""));
    }
    String up = "../".repeat(parts.group(1) == null ? 0 : Integer.parseInt(parts.group(1)));
    String rest = parts.group(3) == null ? "" : parts.group(3);
    return ProjectFiles.resolve(variables.get(parts.group(2)), up + rest);
  }

  private static String decode(String uri) {
    return URLDecoder.decode(
        uri.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
