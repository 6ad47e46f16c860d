package dev.kage.generator;

import dev.kage.generator.change.Edits;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.flavour.Middleware;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.plan.PlanRequest.Measured;
import dev.kage.generator.plan.Shortages;
import dev.kage.generator.project.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Kage/measured.txt: how much RAM the project's variables and the protected data take. Only a link
 * can tell, so the planner guesses until one overflows.
 */
record Measurement(Path file) {
  /** Sections that move may need other alignment. */
  private static final int PADDING = 64;

  static Measurement of(Path project) {
    return new Measurement(KageFolder.of(project).measurement());
  }

  Measured read() throws IOException {
    String text = Files.exists(file) ? ProjectFiles.text(file) : "";
    return new Measured(number("^data=", text), number("^protectedData=", text));
  }

  /** Refuses, with the exact shortage, if no plan leaves the room that the link asked for. */
  void learn(Survey survey, String messages, Edits edits) throws IOException {
    Middleware middleware = Middleware.bundled();
    Plan plan = survey.plan(middleware);
    long ofData = overflow(plan.mainRam().name(), messages);
    long ofProtected = overflow("KAGE_DATA", messages);
    if (ofData == 0 && ofProtected == 0) {
      return;
    }
    Measured old = read();
    Measured measured =
        new Measured(
            ofData == 0 ? old.data() : plan.roomForData() + ofData + PADDING,
            old.protectedData()
                + (ofProtected == 0 ? 0 : plan.placement().padding() + ofProtected + PADDING));
    Plan better = survey.plan(middleware, measured);
    if (ofData > 0 && better.roomForData() < measured.data()) {
      throw Shortages.afterLink(better, measured.data() - better.roomForData());
    }
    write(measured, edits);
    edits.note("Kage now knows how much RAM the data takes, and the next build plans for that.");
  }

  /** CMake can watch only a file that exists. */
  void create(Edits edits) throws IOException {
    if (!Files.exists(file)) {
      write(new Measured(0, 0), edits);
    }
  }

  private void write(Measured measured, Edits edits) throws IOException {
    edits.write(
        file,
        "# Bytes that a link has measured, or 0. Delete this file to start again.\n"
            + "data="
            + measured.data()
            + "\nprotectedData="
            + measured.protectedData()
            + "\n");
  }

  private static long overflow(String region, String messages) {
    return number("region ." + Pattern.quote(region) + ". overflowed by ", messages);
  }

  private static long number(String prefix, String text) {
    Matcher found = Pattern.compile("(?m)" + prefix + "(\\d{1,8})\\b").matcher(text);
    return found.find() ? Long.parseLong(found.group(1)) : 0;
  }
}
