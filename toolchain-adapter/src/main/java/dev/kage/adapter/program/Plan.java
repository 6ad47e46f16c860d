package dev.kage.adapter.program;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.kage.adapter.thumb.Immediates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The part of {@code Kage/plan.json} that hardening needs.
 *
 * @param json all of it, for the manifest
 */
public record Plan(
    int shadowOffset,
    List<String> trusted,
    List<String> kernel,
    List<Range> mediated,
    List<Range> harmless,
    Pattern mediatedSources,
    Pattern mediatedFunctions,
    JsonObject json) {
  private static final int VERSION = 1;

  public record Range(long start, long size) {
    boolean holds(int address, int bytes) {
      long first = Integer.toUnsignedLong(address);
      return first >= start && first + bytes <= start + size;
    }
  }

  public static Plan read(Path file) throws IOException {
    try {
      JsonObject json = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
      int shadowOffset = (int) get(json, "shadowOffset").getAsLong();
      if (get(json, "version").getAsInt() != VERSION || !Immediates.fits(Math.abs(shadowOffset))) {
        throw new JsonParseException("it was written by another version of Kage");
      }
      JsonObject sites = get(json, "mediatedSites").getAsJsonObject();
      return new Plan(
          shadowOffset,
          strings(json, "trusted"),
          strings(json, "kernel"),
          ranges(json, "mediated"),
          ranges(json, "harmless"),
          globs(strings(sites, "sources")),
          globs(strings(sites, "functions")),
          json);
    } catch (JsonParseException
        | IllegalStateException
        | NumberFormatException
        | UnsupportedOperationException e) {
      throw new Refusal(
          "bad-input",
          null,
          "Kage can't use " + file + ": " + e.getMessage().lines().findFirst().orElse(""),
          "Run `kage enable` to write it again");
    }
  }

  public boolean isMediated(int address) {
    return holds(mediated, address, 1);
  }

  public boolean isHarmless(int address, int bytes) {
    return holds(harmless, address, bytes);
  }

  private static boolean holds(List<Range> ranges, int address, int bytes) {
    for (Range range : ranges) {
      if (range.holds(address, bytes)) {
        return true;
      }
    }
    return false;
  }

  private static JsonElement get(JsonObject json, String key) {
    if (!json.has(key)) {
      throw new JsonParseException("it has no \"" + key + "\"");
    }
    return json.get(key);
  }

  private static List<String> strings(JsonObject json, String key) {
    List<String> strings = new ArrayList<>();
    for (JsonElement element : get(json, key).getAsJsonArray()) {
      strings.add(element.getAsString());
    }
    return strings;
  }

  private static List<Range> ranges(JsonObject json, String key) {
    List<Range> ranges = new ArrayList<>();
    for (JsonElement element : get(json, key).getAsJsonArray()) {
      JsonObject range = element.getAsJsonObject();
      ranges.add(new Range(get(range, "start").getAsLong(), get(range, "size").getAsLong()));
    }
    return ranges;
  }

  private static Pattern globs(List<String> globs) {
    List<String> patterns = new ArrayList<>(List.of("(?!)"));
    for (String glob : globs) {
      patterns.add(Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
    }
    return Pattern.compile(String.join("|", patterns));
  }
}
