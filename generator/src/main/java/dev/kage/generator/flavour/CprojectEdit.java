package dev.kage.generator.flavour;

import dev.kage.generator.project.Configuration;
import dev.kage.generator.project.Element;
import dev.kage.generator.project.XmlFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Edits the text of a .cproject file. Each edit can be told from the text and undone exactly, so
 * there is no backup to restore, and the user's later changes survive.
 */
final class CprojectEdit {
  /** The attributes' order is not the IDE's, which tells this entry from one of the user's. */
  private static final String WHOLE_PROJECT =
      "<sourceEntries><entry name=\"\" kind=\"sourcePath\""
          + " flags=\"VALUE_WORKSPACE_PATH|RESOLVED\" excluding=\"Kage\"/></sourceEntries>";

  private record Splice(int start, int end, String text) {}

  private final XmlFile file;
  private final String text;
  private final List<Splice> splices = new ArrayList<>();

  private CprojectEdit(XmlFile file) {
    this.file = file;
    text = file.text();
  }

  /** Puts the twins after the other configurations, and keeps Kage/ out of the stock builds. */
  static String hook(XmlFile file, List<Element> twins) {
    CprojectEdit edit = new CprojectEdit(file);
    List<Element> present = file.root().all("cconfiguration");
    List<Element> old = present.stream().filter(Twin::generated).toList();
    if (!Essence.of(old).equals(Essence.of(twins))) {
      old.forEach(edit::remove);
      Element last =
          present.stream().filter(e -> !Twin.generated(e)).reduce((a, b) -> b).orElseThrow();
      String newLine = edit.lineStart(last);
      edit.insertAfter(
          last,
          twins.stream().map(twin -> newLine + twin.markup(newLine)).collect(Collectors.joining()));
    }
    Configuration.of(file).stream().filter(c -> !Twin.protects(c)).forEach(edit::excludeKage);
    return edit.result();
  }

  static String unhook(XmlFile file) {
    CprojectEdit edit = new CprojectEdit(file);
    List<String> names = new ArrayList<>();
    for (Configuration configuration : Configuration.of(file)) {
      if (Twin.generated(configuration.element())) {
        names.add(configuration.name());
        edit.remove(configuration.element());
      } else {
        edit.includeKage(configuration);
      }
    }
    // The IDE makes these for each configuration that it finds.
    file.root().all().stream()
        .filter(
            e ->
                e.get("instanceId").contains(Twin.MARK + ";")
                    || names.contains(e.get("configurationName")))
        .forEach(edit::remove);
    return edit.result();
  }

  private void excludeKage(Configuration configuration) {
    List<Element> children = configuration.settings().children();
    if (configuration.sourceEntries().isEmpty() && !children.isEmpty()) {
      Element last = children.get(children.size() - 1);
      insertAfter(last, lineStart(last) + WHOLE_PROJECT);
    }
    for (Element entry : configuration.sourceEntries()) {
      Configuration.SourceFolder folder = Configuration.sourceFolder(entry);
      if (folder.resource().isEmpty() && !folder.exclusions().contains(KageFolder.NAME)) {
        replace(
            entry,
            entry.attributes().containsKey("excluding")
                ? markup(entry).replaceFirst("(excluding\\s*=\\s*([\"']).*?)\\2", "$1|Kage$2")
                : markup(entry).replaceFirst("<entry", "<entry excluding=\"Kage\""));
      }
    }
  }

  private void includeKage(Configuration configuration) {
    for (Element entries : configuration.settings().all("sourceEntries")) {
      if (markup(entries).equals(WHOLE_PROJECT)) {
        remove(entries);
        continue;
      }
      for (Element entry : entries.children()) {
        if (Configuration.sourceFolder(entry).resource().isEmpty()) {
          replace(
              entry,
              markup(entry)
                  .replaceFirst(" excluding=\"Kage/?\"|\\|Kage/?(?=[|\"'])|(?<=\")Kage/?\\|", ""));
        }
      }
    }
  }

  private String markup(Element element) {
    return text.substring(file.span(element).start(), file.span(element).end());
  }

  /** The file's own line end, and an element's indent. */
  private String lineStart(Element element) {
    String space = text.substring(spaceBefore(element), file.span(element).start());
    return (text.contains("\r\n") ? "\r\n" : "\n") + space.substring(space.lastIndexOf('\n') + 1);
  }

  private int spaceBefore(Element element) {
    return text.substring(0, file.span(element).start()).stripTrailing().length();
  }

  private void insertAfter(Element element, String markup) {
    splices.add(new Splice(file.span(element).end(), file.span(element).end(), markup));
  }

  private void replace(Element element, String markup) {
    splices.add(new Splice(file.span(element).start(), file.span(element).end(), markup));
  }

  private void remove(Element element) {
    splices.add(new Splice(spaceBefore(element), file.span(element).end(), ""));
  }

  private String result() {
    StringBuilder result = new StringBuilder(text);
    splices.sort(Comparator.comparing(Splice::start).thenComparing(Splice::end).reversed());
    splices.forEach(splice -> result.replace(splice.start, splice.end, splice.text));
    return result.toString();
  }
}
