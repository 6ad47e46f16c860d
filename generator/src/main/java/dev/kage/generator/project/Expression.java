package dev.kage.generator.project;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Evaluates a C constant expression of integers, such as {@code ((size_t)(24 * 1024))}. */
final class Expression {
  private static final int MAX_TOKENS = 512;
  private static final Pattern TOKEN = Pattern.compile("\\w+|<<|>>|[<>=!]=|&&|\\|\\||\\S");
  private static final Pattern CAST =
      Pattern.compile(
          "\\((?:\\s*(?:\\w+_t|unsigned|short|int|long|\\w+_TYPE|port[A-Z]+)\\b){1,3}\\s*\\)");

  /** The binary operators, loosest first. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("==", "!="),
          List.of("<", ">", "<=", ">="),
          List.of("<<", ">>"),
          List.of("+", "-"),
          List.of("*", "/"));

  private final Deque<String> tokens = new ArrayDeque<>();

  private Expression() {}

  /** The value of a text whose macros are expanded, if it is such an expression. */
  static OptionalLong value(String text) {
    Expression expression = new Expression();
    Matcher token = TOKEN.matcher(withoutCasts(text));
    while (token.find()) {
      expression.tokens.add(token.group());
    }
    if (expression.tokens.size() > MAX_TOKENS) {
      return OptionalLong.empty();
    }
    try {
      long value = expression.binary(0);
      return expression.tokens.isEmpty() ? OptionalLong.of(value) : OptionalLong.empty();
    } catch (NumberFormatException | ArithmeticException notConstant) {
      return OptionalLong.empty();
    }
  }

  static String withoutCasts(String text) {
    return CAST.matcher(text).replaceAll("");
  }

  private long binary(int level) {
    if (level == LEVELS.size()) {
      return unary();
    }
    long left = binary(level + 1);
    while (!tokens.isEmpty() && LEVELS.get(level).contains(tokens.peek())) {
      left = apply(tokens.pop(), left, binary(level + 1));
    }
    return left;
  }

  private long unary() {
    String token = String.valueOf(tokens.poll());
    return switch (token) {
      case "!" -> unary() == 0 ? 1 : 0;
      case "-" -> -unary();
      case "(" -> {
        long value = binary(0);
        if (!")".equals(tokens.poll())) {
          throw new NumberFormatException();
        }
        yield value;
      }
      default -> Long.decode(token.replaceFirst("[uUlL]+$", ""));
    };
  }

  private static long apply(String operator, long a, long b) {
    return switch (operator) {
      case "*" -> a * b;
      case "/" -> a / b;
      case "+" -> a + b;
      case "-" -> a - b;
      case "<<" -> a << b;
      case ">>" -> a >> b;
      default -> holds(operator, a, b) ? 1 : 0;
    };
  }

  private static boolean holds(String operator, long a, long b) {
    return switch (operator) {
      case "<" -> a < b;
      case ">" -> a > b;
      case "<=" -> a <= b;
      case ">=" -> a >= b;
      case "==" -> a == b;
      case "!=" -> a != b;
      case "&&" -> a != 0 && b != 0;
      default -> a != 0 || b != 0;
    };
  }
}
