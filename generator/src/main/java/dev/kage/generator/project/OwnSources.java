package dev.kage.generator.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of the project's sources and headers, without ST's drivers and the kernel. It is
 * searched, not compiled, so what comes of it is an estimate on which no guarantee may rest.
 */
final class OwnSources {
  private static final Pattern VENDOR_CODE = Pattern.compile("CMSIS/|STM32\\w+_HAL_Driver");
  private static final Pattern SIZE_OR_NAME =
      Pattern.compile("sizeof\\s*\\(\\s*(\\w+)\\s*\\)|\\b[A-Za-z_]\\w*");

  /** Larger files are fonts and pictures. */
  private static final int MAX_BYTES = 2 << 20;

  private static final int MAX_MATCH = 1000;

  private final List<String> texts = new ArrayList<>();
  private final Map<String, String> withoutComments = new IdentityHashMap<>();
  private final Map<String, OptionalLong> constants = new HashMap<>();
  private final Macros configuration;

  OwnSources(Project project, Stock stock, Path kernel, Macros configuration) throws IOException {
    this.configuration = configuration;
    Set<Path> files = new LinkedHashSet<>(stock.sources());
    for (Path folder : stock.includes()) {
      if (Files.isDirectory(folder)) {
        ProjectFiles.list(folder).stream()
            .filter(file -> ProjectFiles.name(file).matches(".*\\.h(pp)?"))
            .forEach(files::add);
      }
    }
    for (Path file : files) {
      boolean own =
          !file.startsWith(kernel)
              && !file.endsWith("FreeRTOSConfig.h")
              && !VENDOR_CODE.matcher(project.relative(file)).find();
      if (Files.isRegularFile(file) && Files.size(file) <= MAX_BYTES) {
        if (own) {
          texts.add(Files.readString(file, ISO_8859_1));
        } else if (file.endsWith("cmsis_os2.c")) {
          // Only its end, which offers the stacks of the kernel's own tasks.
          String text = Files.readString(file, ISO_8859_1);
          int hooks = text.indexOf("vApplicationGetIdleTaskMemory");
          texts.add(hooks < 0 ? "" : text.substring(hooks));
        }
      }
    }
  }

  /** The matches, outside comments, of a pattern whose every match holds {@code word}. */
  List<MatchResult> find(String word, String regex) {
    Pattern pattern = Pattern.compile(regex);
    return texts.stream()
        .filter(text -> text.contains(word))
        .map(text -> withoutComments.computeIfAbsent(text, Macros::withoutComments))
        .filter(code -> code.contains(word))
        .flatMap(code -> around(word, code, pattern.matcher(code)).results())
        .toList();
  }

  /** A pattern is slow where it has no fixed start, and most of a file is far from the word. */
  private static Matcher around(String word, String code, Matcher matcher) {
    int start = Math.max(code.indexOf(word) - MAX_MATCH, 0);
    int end = Math.min(code.lastIndexOf(word) + MAX_MATCH, code.length());
    return matcher.region(start, end).useTransparentBounds(true);
  }

  /** The value of an expression over macros, constants and the sizes of arrays. */
  OptionalLong value(String expression) {
    Matcher names = SIZE_OR_NAME.matcher(Expression.withoutCasts(expression));
    StringBuilder numeric = new StringBuilder();
    while (names.find()) {
      OptionalLong value = names.group(1) == null ? constant(names.group()) : size(names.group(1));
      if (value.isEmpty()) {
        return value;
      }
      names.appendReplacement(numeric, Long.toString(value.getAsLong()));
    }
    return Expression.value(names.appendTail(numeric).toString());
  }

  /** The bytes of a stack's word, or of an array. */
  OptionalLong size(String name) {
    if (name.matches("StackType_t|uint32_t")) {
      return OptionalLong.of(4);
    }
    for (MatchResult array : find(name, "\\b(\\w++)\\s++" + name + "\\s*+\\[([^\\];]{1,200})]")) {
      int unit =
          array.group(1).matches("u?int8_t|char") ? 1 : array.group(1).contains("64") ? 8 : 4;
      if (!array.group(2).contains(name)) {
        return value(unit + "*(" + array.group(2) + ")");
      }
    }
    return OptionalLong.empty();
  }

  /** Of several definitions, which conditions would choose among, the largest counts. */
  private OptionalLong constant(String name) {
    if (!constants.containsKey(name)) {
      constants.put(name, configuration.value(name)); // which also ends a circular definition
      String definition =
          "#[ \\t]*define[ \\t]+%s[ \\t]+(.+)|\\bconst(?:expr)?\\b[\\w:"
              + " ]{0,40}?\\b%1$s\\s*=([^;]{1,200});";
      if (constants.get(name).isEmpty() && constants.size() < 500) {
        constants.put(
            name,
            find(name, definition.formatted(name)).stream()
                .flatMapToLong(found -> value(found.group(found.group(1) == null ? 2 : 1)).stream())
                .max());
      }
    }
    return constants.get(name);
  }
}
