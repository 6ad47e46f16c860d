package dev.kage.generator.project;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The build options in force for a resource.
 *
 * @param byKind the elements that give a value, by {@link #kind}
 */
public record Options(Map<String, Element> byKind) {
  /** What all of CubeIDE's identifiers begin with. */
  public static final String PREFIX = "com.st.stm32cube.ide.mcu.gnu.managedbuild.";

  static final Options NONE = new Options(Map.of());

  /** What an option or tool is, such as {@code tool.c.compiler.option.includepaths}. */
  public static String kind(Element element) {
    String id = element.get("superClass");
    int end = id.length();
    while (end > 0 && Character.isDigit(id.charAt(end - 1))) {
      int dot = id.lastIndexOf('.', end - 1);
      if (dot < 0 || !id.substring(dot + 1, end).chars().allMatch(Character::isDigit)) {
        break;
      }
      end = dot;
    }
    return id.substring(0, end).replace(PREFIX, "");
  }

  /** These options, overridden by those of a file or folder. One with no value inherits. */
  Options overriddenBy(Element resourceInfo) {
    Map<String, Element> merged = new LinkedHashMap<>(byKind);
    for (Element option : resourceInfo.all("option")) {
      if (option.attributes().containsKey("value")
          || !option.children().isEmpty()
          || option.get("IS_VALUE_EMPTY").equals("true")) {
        merged.put(kind(option), option);
      }
    }
    return new Options(merged);
  }

  public Optional<String> text(String kind) {
    return Optional.ofNullable(byKind.get(kind)).map(o -> o.get("value")).filter(v -> !v.isEmpty());
  }

  /** The last part of an enumerated value, such as {@code os} or {@code fpv4-sp-d16}. */
  public Optional<String> choice(String kind) {
    return text(kind).map(value -> value.substring(value.lastIndexOf('.') + 1));
  }

  /** A list's items. Old versions of the IDE keep some lists as one string. */
  public List<String> list(String kind) {
    return byKind.containsKey(kind) ? items(byKind.get(kind)) : List.of();
  }

  public static List<String> items(Element option) {
    return option.all().stream().map(item -> item.get("value")).filter(v -> !v.isBlank()).toList();
  }
}
