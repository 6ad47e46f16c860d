package dev.kage.generator.project;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The macros of a configuration header. The generator needs no compiler, so this is as much of a
 * preprocessor as such headers call for: conditions and object-like macros, but no includes.
 */
final class Macros {
  private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?(?:\\*/|\\z)|//[^\\n]*");
  private static final Pattern DIRECTIVE = Pattern.compile("(?m)^[ \\t]*#[ \\t]*(\\w+)(.*)");
  private static final Pattern DEFINED =
      Pattern.compile("defined\\s*(?:\\(\\s*(\\w+)\\s*\\)|(\\w+))");
  private static final Pattern NAME = Pattern.compile("\\b[A-Za-z_]\\w*");
  private static final int MAX_NESTING = 16;
  private static final int MAX_LENGTH = 4096;

  private enum Branch {
    WAITING,
    TAKEN,
    PAST
  }

  private final Map<String, String> definitions;

  private Macros(Map<String, String> predefined) {
    definitions = new HashMap<>(predefined);
  }

  static Macros of(Map<String, String> predefined, String header) {
    Macros macros = new Macros(predefined);
    Deque<Branch> open = new ArrayDeque<>();
    Matcher line = DIRECTIVE.matcher(withoutComments(header.replace("\\\n", "")));
    while (line.find()) {
      macros.obey(line.group(1), line.group(2).strip(), open);
    }
    return macros;
  }

  static String withoutComments(String code) {
    return COMMENT.matcher(code).replaceAll(" ");
  }

  OptionalLong value(String expression) {
    return Expression.value(expand(expression));
  }

  private void obey(String directive, String rest, Deque<Branch> open) {
    boolean active = open.isEmpty() || open.peek() == Branch.TAKEN;
    switch (directive) {
      case "if" -> open.push(active ? branch(rest) : Branch.PAST);
      case "ifdef" -> open.push(active ? branch("defined " + rest) : Branch.PAST);
      case "ifndef" -> open.push(active ? branch("!defined " + rest) : Branch.PAST);
      case "elif" -> open.push(open.poll() == Branch.WAITING ? branch(rest) : Branch.PAST);
      case "else" -> open.push(open.poll() == Branch.WAITING ? Branch.TAKEN : Branch.PAST);
      case "endif" -> open.poll();
      case "define" -> {
        String[] parts = (rest + " ").split("\\s", 2);
        if (active) {
          definitions.put(parts[0], parts[1]);
        }
      }
      case "undef" -> {
        if (active) {
          definitions.remove(rest);
        }
      }
      default -> {}
    }
  }

  private Branch branch(String condition) {
    String tested =
        DEFINED
            .matcher(condition)
            .replaceAll(
                m -> definitions.containsKey(m.group(m.group(1) == null ? 2 : 1)) ? "1" : "0");
    String numeric = NAME.matcher(expand(tested)).replaceAll("0");
    return Expression.value(numeric).orElse(0) != 0 ? Branch.TAKEN : Branch.WAITING;
  }

  private String expand(String text) {
    for (int i = 0; i < MAX_NESTING && text.length() < MAX_LENGTH; i++) {
      text =
          NAME.matcher(Expression.withoutCasts(text))
              .replaceAll(
                  m -> Matcher.quoteReplacement(definitions.getOrDefault(m.group(), m.group())));
    }
    return text;
  }
}
