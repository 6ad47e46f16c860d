package dev.kage.generator.project;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The flags that a tool's check boxes stand for. The IDE saves a box's label with it, and the label
 * ends in its flag: "Enable extra warning flags (-Wextra)". So no list of all boxes is needed.
 */
final class Switches {
  private static final Pattern FLAG_IN_LABEL = Pattern.compile("\\((-[^()]+)\\)\\s*$");

  /** For the boxes that may be saved without a label. */
  private static final Map<String, String> BY_NAME =
      Map.ofEntries(
          Map.entry("ffunction", "-ffunction-sections"),
          Map.entry("fdata", "-fdata-sections"),
          Map.entry("mcmse", "-mcmse"),
          Map.entry("warnings.extra", "-Wextra"),
          Map.entry("warnings.pedantic", "-pedantic"),
          Map.entry("warnings.treataserror", "-Werror"),
          Map.entry("gcsections", "-Wl,--gc-sections"),
          Map.entry("cref", "-Wl,--cref"),
          Map.entry("nostartfiles", "-nostartfiles"),
          Map.entry("nodefaultlibs", "-nodefaultlibs"),
          Map.entry("nostdlib", "-nostdlib"));

  /** Reports for the IDE's views, and boxes whose label is a description and not a flag. */
  private static final Pattern IGNORED =
      Pattern.compile("-fcyclomatic.*|-fstack-usage|-Wl,-Map.*|-Wl,--start-group.*");

  private Switches() {}

  /** The flags that are on by default, as changed by the boxes of one tool. */
  static List<String> of(Options options, String tool, List<String> defaults) {
    String prefix = tool + ".option.";
    List<String> flags = new ArrayList<>(defaults);
    options
        .byKind()
        .forEach(
            (kind, option) -> {
              if (kind.startsWith(prefix) && option.get("value").matches("true|false")) {
                List<String> own = flags(kind.substring(prefix.length()), option.get("name"));
                flags.removeAll(own);
                if (option.get("value").equals("true")) {
                  flags.addAll(own);
                }
              }
            });
    return flags;
  }

  private static List<String> flags(String name, String label) {
    Matcher inLabel = FLAG_IN_LABEL.matcher(label);
    String flags = BY_NAME.getOrDefault(name, inLabel.find() ? inLabel.group(1) : "");
    return IGNORED.matcher(flags).matches() ? List.of() : ShellWords.split(flags);
  }
}
