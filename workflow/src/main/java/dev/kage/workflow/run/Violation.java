package dev.kage.workflow.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The trusted core's {@code kage_violation_record}. */
public record Violation(int kind, int pc, int address, int detail, int exception, String task) {
  public static final int BYTES = 40;

  private static final String PREFIX = "kage-violation ";
  private static final Pattern LINE = Pattern.compile(PREFIX + "(\\p{XDigit}{8} ?){10}");
  private static final String HEADER = "/kage-middleware/core/kage_violation.h";
  private static final int FIRST_INTERRUPT = 16;

  /** Reads the line in which the core prints the record's words under an emulator. */
  static Optional<Violation> parse(String line) {
    if (!LINE.matcher(line).matches()) {
      return Optional.empty();
    }
    ByteBuffer words = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    Stream.of(line.substring(PREFIX.length()).split(" "))
        .forEach(word -> words.putInt(Integer.parseUnsignedInt(word, 16)));
    return Optional.of(of(words.array()));
  }

  /** Reads the record as it lies in the target's memory. */
  public static Violation of(byte[] record) {
    ByteBuffer in = ByteBuffer.wrap(record).order(ByteOrder.LITTLE_ENDIAN);
    String task = new String(record, 24, 16, UTF_8).replaceFirst("(?s)\0.*", "");
    return new Violation(
        in.getInt(4), in.getInt(8), in.getInt(12), in.getInt(16), in.getInt(20), task);
  }

  /** Kind, task and source line, in words. */
  public String describe(Image image) throws IOException {
    String name = kindName();
    var text = new StringBuilder(name).append(" in ").append(context());
    if (pc != 0) {
      text.append(" at ").append(image.place(pc));
    }
    text.append(", address 0x%08x".formatted(address));
    return text.append(
            switch (name) {
              case "denied_register" -> ", value 0x%08x".formatted(detail);
              case "fault" -> ", CFSR 0x%08x".formatted(detail);
              case "wrong_context", "bad_handle", "bad_pointer", "bad_argument", "assertion" ->
                  ", refused by " + image.place(detail);
              default -> "";
            })
        .toString();
  }

  private String context() {
    // The firmware chose the name, and must not be able to drive the terminal with it.
    String thread = task.isEmpty() ? "main" : "task \"" + task.replaceAll("\\p{Cc}", "?") + "\"";
    if (exception == 0) {
      return thread;
    }
    return exception < FIRST_INTERRUPT
        ? "exception " + exception + " over " + thread
        : "IRQ " + (exception - FIRST_INTERRUPT) + " over " + thread;
  }

  private String kindName() throws IOException {
    try (InputStream header = Violation.class.getResourceAsStream(HEADER)) {
      return Pattern.compile("#define KAGE_(\\w+) " + kind + "\\b")
          .matcher(new String(header.readAllBytes(), UTF_8))
          .results()
          .map(match -> match.group(1).toLowerCase(Locale.ROOT))
          .findFirst()
          .orElse("kind " + kind);
    }
  }
}
