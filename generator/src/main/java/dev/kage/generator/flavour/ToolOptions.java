package dev.kage.generator.flavour;

import dev.kage.generator.project.Element;
import dev.kage.generator.project.Options;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Sets options in a {@code folderInfo}, adding the tool and the option where they are absent. */
record ToolOptions(Element folderInfo) {

  /** A subfolder's settings, in which each tool derives from the root's and changes nothing yet. */
  static ToolOptions inheriting(Element root, String resource) {
    Element chain = root.child("toolChain").orElseThrow();
    List<Element> tools =
        chain.children().stream()
            .filter(child -> child.tag().equals("tool"))
            .map(tool -> derived("tool", tool.get("id"), resource).with("name", tool.get("name")))
            .toList();
    Element own =
        derived("toolChain", chain.get("superClass"), root.get("id") + resource)
            .with("name", chain.get("name"))
            .with("unusedChildren", "")
            .with(tools);
    String id = root.get("id") + number(resource);
    return new ToolOptions(
        Element.of("folderInfo", Map.of("id", id, "name", "/", "resourcePath", resource))
            .plus(own));
  }

  static List<Element> items(List<String> values) {
    return values.stream()
        .map(value -> Element.of("listOptionValue", Map.of("builtIn", "false", "value", value)))
        .toList();
  }

  ToolOptions text(String kind, String value) {
    return set(kind, option -> option.with("valueType", "string").with("value", value));
  }

  ToolOptions list(String kind, String valueType, List<String> values) {
    return set(
        kind,
        option ->
            Element.of(
                    "option",
                    Map.of("id", option.get("id"), "superClass", option.get("superClass")))
                .with("IS_BUILTIN_EMPTY", "false")
                .with("IS_VALUE_EMPTY", String.valueOf(values.isEmpty()))
                .with("valueType", valueType)
                .with(items(values)));
  }

  private ToolOptions set(String kind, UnaryOperator<Element> change) {
    String tool = kind.substring(0, kind.indexOf(".option."));
    return new ToolOptions(
        folderInfo.map(
            element ->
                element.tag().equals("toolChain")
                    ? update(element, "tool", tool, found -> update(found, "option", kind, change))
                    : element));
  }

  private Element update(Element parent, String tag, String kind, UnaryOperator<Element> change) {
    if (parent.children().stream().noneMatch(child -> Options.kind(child).equals(kind))) {
      return parent.plus(change.apply(derived(tag, Options.PREFIX + kind, folderInfo.get("id"))));
    }
    return parent.with(
        parent.children().stream()
            .map(child -> Options.kind(child).equals(kind) ? change.apply(child) : child)
            .toList());
  }

  private static Element derived(String tag, String superClass, String seed) {
    return Element.of(tag, Map.of("id", superClass + "." + number(seed), "superClass", superClass));
  }

  /** The IDE draws these at random; a sync must come out the same each time. */
  private static int number(String seed) {
    return seed.hashCode() & Integer.MAX_VALUE;
  }
}
