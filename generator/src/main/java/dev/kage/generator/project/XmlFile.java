package dev.kage.generator.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.generator.Refusal;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * An XML file that knows where each element lies in its text, so that an edit can leave every other
 * byte alone. The JDK's parser checks the file and gives the values; its offsets are not exact, so
 * a scan of the tags keeps step with it.
 */
public final class XmlFile {
  private static final int MAX_DEPTH = 64;
  private static final Pattern MARKUP =
      Pattern.compile(
          "<!--.*?-->|<!\\[CDATA\\[.*?]]>|<\\?.*?\\?>|(<(?:[^>\"']++|\"[^\"]*+\"|'[^']*+')*+>)",
          Pattern.DOTALL);

  /** A stretch of the text. The end is exclusive. */
  public record Span(int start, int end) {}

  private final Path path;
  private final String text;
  private final Map<Element, Span> spans = new IdentityHashMap<>();
  private final Element root;

  public static XmlFile read(Path path) throws IOException {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(ProjectFiles.bytes(path));
      return new XmlFile(path, UTF_8.newDecoder().decode(bytes).toString());
    } catch (CharacterCodingException e) {
      throw new Refusal(path + " is not UTF-8 text.", "Save it as UTF-8, as the IDE does.");
    }
  }

  private XmlFile(Path path, String text) {
    this.path = path;
    this.text = text;
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    try {
      XMLStreamReader reader =
          factory.createXMLStreamReader(new StringReader(text.replaceFirst("^\uFEFF", "")));
      reader.nextTag();
      root = element(reader, MARKUP.matcher(text), 1);
      while (reader.hasNext()) {
        reader.next();
      }
    } catch (XMLStreamException e) {
      String problem = e.getMessage().replaceFirst("(?s).*Message: ", "");
      int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNumber());
      throw ProjectFiles.malformed(path, line, "The XML is malformed: " + problem);
    }
  }

  public Path path() {
    return path;
  }

  public String text() {
    return text;
  }

  public Element root() {
    return root;
  }

  /** Where an element of this very file lies, tags included. */
  public Span span(Element element) {
    return spans.get(element);
  }

  private Element element(XMLStreamReader reader, Matcher tags, int depth)
      throws XMLStreamException {
    if (depth > MAX_DEPTH) {
      throw new XMLStreamException(
          "Elements nest more than " + MAX_DEPTH + " deep.", reader.getLocation());
    }
    String tag = reader.getLocalName();
    SortedMap<String, String> attributes = new TreeMap<>();
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
    }
    boolean selfClosing = nextTag(tags).endsWith("/>");
    int start = tags.start();
    List<Element> children = new ArrayList<>();
    StringBuilder content = new StringBuilder();
    while (reader.next() != XMLStreamConstants.END_ELEMENT) {
      if (reader.isStartElement()) {
        children.add(element(reader, tags, depth + 1));
      } else if (reader.isCharacters()) {
        content.append(reader.getText());
      }
    }
    if (!selfClosing) {
      nextTag(tags);
    }
    Element element = new Element(tag, attributes, children, content.toString().strip());
    spans.put(element, new Span(start, tags.end()));
    return element;
  }

  private static String nextTag(Matcher tags) {
    do {
      tags.find();
    } while (tags.group(1) == null);
    return tags.group(1);
  }
}
