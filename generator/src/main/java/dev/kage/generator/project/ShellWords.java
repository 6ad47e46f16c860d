package dev.kage.generator.project;

import java.util.ArrayList;
import java.util.List;

/** Splits the flags that a user typed into the words that a shell would pass on. */
final class ShellWords {
  private ShellWords() {}

  static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean beforeSpecial =
          i + 1 < text.length() && "\"'\\ ()<>$".contains("" + text.charAt(i + 1));
      if (c == '\\' && quote != '\'' && beforeSpecial) {
        word.append(text.charAt(++i));
      } else if (c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (quote == 0 && Character.isWhitespace(c)) {
        words.add(word.toString());
        word.setLength(0);
      } else {
        word.append(c);
      }
    }
    words.add(word.toString());
    return words.stream().filter(found -> !found.isEmpty()).toList();
  }
}
