package dev.kage.generator.project;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An XML element. Attributes are sorted by name, as Eclipse writes them. */
public record Element(
    String tag, SortedMap<String, String> attributes, List<Element> children, String text) {

  public Element {
    attributes = Collections.unmodifiableSortedMap(new TreeMap<>(attributes));
    children = List.copyOf(children);
  }

  public static Element of(String tag, Map<String, String> attributes) {
    return new Element(tag, new TreeMap<>(attributes), List.of(), "");
  }

  /** An attribute's value, which is empty if there is no such attribute. */
  public String get(String attribute) {
    return attributes.getOrDefault(attribute, "");
  }

  public Optional<Element> child(String tag) {
    return children.stream().filter(child -> child.tag.equals(tag)).findFirst();
  }

  public String childText(String tag) {
    return child(tag).map(Element::text).orElse("");
  }

  /** This element and all below it, in the order of the document. */
  public List<Element> all() {
    List<Element> found = new ArrayList<>(List.of(this));
    children.forEach(child -> found.addAll(child.all()));
    return found;
  }

  public List<Element> all(String tag) {
    return all().stream().filter(element -> element.tag.equals(tag)).toList();
  }

  public Element with(String attribute, String value) {
    SortedMap<String, String> changed = new TreeMap<>(attributes);
    changed.put(attribute, value);
    return new Element(tag, changed, children, text);
  }

  public Element with(List<Element> newChildren) {
    return new Element(tag, attributes, newChildren, text);
  }

  public Element plus(Element child) {
    return with(Stream.concat(children.stream(), Stream.of(child)).toList());
  }

  /** Applies a change to every element of the tree, children first. */
  public Element map(UnaryOperator<Element> change) {
    return change.apply(with(children.stream().map(child -> child.map(change)).toList()));
  }

  /** The markup, indented by tabs. {@code newLine} is a line end and this element's indent. */
  public String markup(String newLine) {
    StringBuilder out = new StringBuilder("<").append(tag);
    attributes.forEach(
        (name, value) ->
            out.append(' ').append(name).append("=\"").append(escape(value)).append('"'));
    if (children.isEmpty() && text.isEmpty()) {
      return out.append("/>").toString();
    }
    out.append('>').append(escape(text));
    for (Element child : children) {
      out.append(newLine).append('\t').append(child.markup(newLine + '\t'));
    }
    return out.append(children.isEmpty() ? "" : newLine).append("</" + tag + ">").toString();
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("\t", "&#9;")
        .replace("\n", "&#10;")
        .replace("\r", "&#13;");
  }
}
