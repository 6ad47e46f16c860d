package dev.kage.generator.ldscript;

import dev.kage.generator.Refusal;
import dev.kage.generator.ldscript.LinkerScript.Span;
import java.util.Arrays;

/**
 * A script's text.
 *
 * @param code the same text with its comments and the insides of its strings blanked
 */
public record Source(String path, String text, String code) {
  private static final int MAX_LENGTH = 256 * 1024;

  static Source of(String path, String raw) {
    if (raw.length() > MAX_LENGTH) {
      throw new Refusal(
          path + " is larger than 256 KB.", "Check that it is the project's linker script.");
    }
    String text = raw.replace("\uFEFF", "").replace("\r\n", "\n");
    char[] code = text.toCharArray();
    for (int at = 0; at < code.length; at++) {
      boolean comment = text.startsWith("/*", at);
      if (comment || code[at] == '"') {
        int close = comment ? text.indexOf("*/", at + 2) : text.indexOf('"', at + 1);
        if (close < 0) {
          throw new Source(path, text, text)
              .malformed(at, "this " + (comment ? "comment" : "string") + " never ends");
        }
        Arrays.fill(code, comment ? at : at + 1, comment ? close + 2 : close, comment ? ' ' : '_');
        at = comment ? close + 1 : close;
      }
    }
    return new Source(path, text, new String(code));
  }

  public String text(Span span) {
    return text.substring(span.start(), span.end());
  }

  String code(Span span) {
    return code.substring(span.start(), span.end());
  }

  /** A refusal that starts with the file and the line of an offset. */
  public Refusal refusal(int offset, String cause, String remedy) {
    long line = 1 + text.chars().limit(offset).filter(c -> c == '\n').count();
    return new Refusal(path + ":" + line + ": " + cause, remedy);
  }

  Refusal malformed(int offset, String problem) {
    return refusal(offset, problem + ".", "Mend the linker script.");
  }
}
