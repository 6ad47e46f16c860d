package dev.kage.generator.project;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Reads a file of Java properties. {@link Properties} takes any line for a key, a merge conflict's
 * markers included, so each line is checked first.
 */
public final class PropertiesFile {
  private static final Pattern BAD_ESCAPE = Pattern.compile("\\\\u(?!\\p{XDigit}{4})");

  private PropertiesFile() {}

  public static SortedMap<String, String> read(Path path) throws IOException {
    String text = ProjectFiles.text(path);
    List<String> lines = text.lines().map(line -> line.strip().replace("\\\\", "/")).toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      boolean continued = i > 0 && lines.get(i - 1).endsWith("\\");
      if (line.isEmpty() || line.startsWith("#") || line.startsWith("!")) {
        continue;
      }
      if (!continued && line.indexOf('=') < 1) {
        throw ProjectFiles.malformed(path, i + 1, "The line is not of the form key=value.");
      }
      if (BAD_ESCAPE.matcher(line).find()) {
        throw ProjectFiles.malformed(path, i + 1, "A backslash begins a malformed escape.");
      }
    }
    Properties properties = new Properties();
    properties.load(new StringReader(text));
    SortedMap<String, String> values = new TreeMap<>();
    properties.forEach((key, value) -> values.put((String) key, ((String) value).strip()));
    return Collections.unmodifiableSortedMap(values);
  }
}
