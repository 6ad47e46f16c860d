package dev.kage.generator.flavour;

import dev.kage.generator.project.Configuration;
import dev.kage.generator.project.Element;
import dev.kage.generator.project.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What decides how configurations build. The IDE adds labels and reorders elements each time it
 * saves; a sync that undid this would interrupt a build for nothing.
 */
final class Essence {
  private static final Set<String> SIGNIFICANT =
      Set.of(
          "artifactName",
          "artifactExtension",
          "command",
          "commandLinePattern",
          "postbuildStep",
          "prebuildStep",
          "resourcePath",
          "value");

  private Essence() {}

  /** The facts that make up some configurations, each with the place where it holds. */
  static List<String> of(List<Element> configurations) {
    List<String> facts = new ArrayList<>();
    configurations.forEach(configuration -> collect(configuration, "", facts));
    return facts.stream().sorted().toList();
  }

  private static void collect(Element element, String outer, List<String> facts) {
    Map<String, String> attributes = new TreeMap<>(element.attributes());
    attributes.keySet().retainAll(SIGNIFICANT);
    attributes.values().removeIf(String::isEmpty);
    String place = outer + "/" + element.get("resourcePath") + Options.kind(element);
    switch (element.tag()) {
      case "configuration", "stringMacro" -> place += element.get("name");
      case "entry" -> {
        Configuration.SourceFolder folder = Configuration.sourceFolder(element);
        facts.add(place + folder.resource() + folder.exclusions().stream().sorted().toList());
      }
      case "option" -> {
        if (!Options.items(element).isEmpty()) {
          facts.add(place + Options.items(element));
        }
        return;
      }
      default -> {}
    }
    if (!attributes.isEmpty()) {
      facts.add(place + attributes);
    }
    for (Element child : element.children()) {
      collect(child, place, facts);
    }
  }
}
