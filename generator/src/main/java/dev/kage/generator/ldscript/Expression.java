package dev.kage.generator.ldscript;

import dev.kage.generator.device.Range;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Evaluates those expressions of a linker script whose values are known before the link. */
final class Expression {
  private static final Pattern TOKEN = Pattern.compile("[\\w.$]+|<<|>>|\\S");
  private static final int MAX_TOKENS = 200;

  /** The binary operators, from the loosest to the tightest. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("|"),
          List.of("&"),
          List.of("<<", ">>"),
          List.of("+", "-"),
          List.of("*", "/", "%"));

  private final List<String> tokens;
  private final Map<String, Long> symbols;
  private final Map<String, Range> regions;
  private int next;

  private Expression(List<String> tokens, Map<String, Long> symbols, Map<String, Range> regions) {
    this.tokens = tokens;
    this.symbols = symbols;
    this.regions = regions;
  }

  static OptionalLong evaluate(String text, Map<String, Long> symbols, Map<String, Range> regions) {
    List<String> tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
    try {
      require(tokens.size() <= MAX_TOKENS);
      Expression expression = new Expression(tokens, symbols, regions);
      long value = expression.binary(0);
      require(expression.next == tokens.size());
      return OptionalLong.of(value);
    } catch (IllegalArgumentException | ArithmeticException notConstant) {
      return OptionalLong.empty();
    }
  }

  private long binary(int level) {
    if (level == LEVELS.size()) {
      return operand();
    }
    long value = binary(level + 1);
    while (next < tokens.size() && LEVELS.get(level).contains(tokens.get(next))) {
      value = apply(value, take(), binary(level + 1));
    }
    return value;
  }

  private static long apply(long left, String operator, long right) {
    return switch (operator) {
      case "|" -> left | right;
      case "&" -> left & right;
      case "<<" -> left << right;
      case ">>" -> left >> right;
      case "+" -> left + right;
      case "-" -> left - right;
      case "*" -> left * right;
      case "/" -> left / right;
      default -> left % right;
    };
  }

  private long operand() {
    String token = take();
    return switch (token) {
      case "-" -> -operand();
      case "~" -> ~operand();
      case "ABSOLUTE" -> operand();
      case "(" -> closed(binary(0));
      case "ORIGIN" -> region().start();
      case "LENGTH" -> region().size();
      default -> Character.isDigit(token.charAt(0)) ? number(token) : known(symbols.get(token));
    };
  }

  private Range region() {
    require(take().equals("("));
    return closed(known(regions.get(take())));
  }

  private static long number(String token) {
    String digits = token.toUpperCase(Locale.ROOT);
    int shift = digits.endsWith("K") ? 10 : digits.endsWith("M") ? 20 : 0;
    return Long.decode(shift == 0 ? digits : digits.substring(0, digits.length() - 1)) << shift;
  }

  private <T> T closed(T value) {
    require(take().equals(")"));
    return value;
  }

  private String take() {
    require(next < tokens.size());
    return tokens.get(next++);
  }

  private static <T> T known(T value) {
    require(value != null);
    return value;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException();
    }
  }
}
