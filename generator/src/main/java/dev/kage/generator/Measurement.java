package dev.kage.generator;

import dev.kage.generator.change.Edits;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.flavour.Middleware;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.plan.Shortages;
import dev.kage.generator.project.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Kage/measured.txt: how much of the main RAM the project's own variables take. Only a link can
 * tell, so the planner guesses until one overflows.
 */
record Measurement(Path file) {
  private static final Pattern RECORD = Pattern.compile("(?m)^data=(\\d{1,9})$");

  /** Sections that move may need other alignment. */
  private static final int PADDING = 64;

  static Measurement of(Path project) {
    return new Measurement(KageFolder.of(project).measurement());
  }

  /** Zero if there is no record. */
  long bytes() throws IOException {
    Matcher record = RECORD.matcher(Files.exists(file) ? ProjectFiles.text(file) : "");
    return record.find() ? Long.parseLong(record.group(1)) : 0;
  }

  /** Refuses, with the exact shortage, if no plan leaves the room that the link asked for. */
  void learn(Survey survey, String messages, Edits edits) throws IOException {
    Middleware middleware = Middleware.bundled();
    Plan plan = survey.plan(middleware);
    String region = Pattern.quote(plan.mainRam().name());
    Matcher overflow =
        Pattern.compile("region ." + region + ". overflowed by (\\d{1,8}) ").matcher(messages);
    if (overflow.find()) {
      long data = plan.roomForData() + Long.parseLong(overflow.group(1)) + PADDING;
      Plan tighter = survey.plan(middleware, data);
      if (tighter.roomForData() < data) {
        throw Shortages.afterLink(tighter, data - tighter.roomForData());
      }
      write(data, edits);
      edits.note("The project's variables take " + data + " bytes. The next build plans for that.");
    }
  }

  /** CMake can watch only a file that exists. */
  void create(Edits edits) throws IOException {
    if (!Files.exists(file)) {
      write(0, edits);
    }
  }

  private void write(long bytes, Edits edits) throws IOException {
    String comment = "# Bytes of the project's own variables, once a link has measured them.";
    edits.write(file, comment + "\ndata=" + bytes + "\n");
  }
}
