package dev.kage.generator;

import dev.kage.generator.change.Edits;
import dev.kage.generator.device.Range;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.flavour.Middleware;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.plan.PlanRequest.Measured;
import dev.kage.generator.plan.Shortages;
import dev.kage.generator.project.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Kage/measured.txt: how much RAM the project's variables and the protected data take. Only a link
 * can tell, so the planner guesses until one overflows.
 */
record Measurement(Path file) {
  /** Sections that move may need other alignment. */
  private static final int PADDING = 64;

  private static final Pattern DATA = Pattern.compile("(?m)^data\\.(.+)=(\\d{1,10})$");

  static Measurement of(Path project) {
    return new Measurement(KageFolder.of(project).measurement());
  }

  Measured read() throws IOException {
    String text = Files.exists(file) ? ProjectFiles.text(file) : "";
    Map<String, Long> data = new TreeMap<>();
    DATA.matcher(text).results().forEach(row -> data.put(row.group(1), Long.valueOf(row.group(2))));
    return new Measured(data, number("^protectedData=", text));
  }

  /** Refuses, with the exact shortage, if no plan leaves the room that the link asked for. */
  void learn(Survey survey, String messages, Edits edits) throws IOException {
    Middleware middleware = Middleware.bundled();
    Plan plan = survey.plan(middleware);
    List<Range> full =
        plan.roomForData().keySet().stream()
            .filter(region -> overflow(region.name(), messages) > 0)
            .toList();
    long ofProtected = overflow("KAGE_DATA", messages);
    if (full.isEmpty() && ofProtected == 0) {
      return;
    }
    Measured old = read();
    Map<String, Long> data = new TreeMap<>(old.data());
    for (Range region : full) {
      long needed = plan.roomForData().get(region) + overflow(region.name(), messages);
      // A buffer that fills a whole bank still fits it.
      data.put(region.name(), Math.max(needed, Math.min(needed + PADDING, region.size())));
    }
    long more = ofProtected == 0 ? 0 : plan.placement().padding() + ofProtected + PADDING;
    Measured measured = new Measured(data, old.protectedData() + more);
    Plan better = survey.plan(middleware, measured);
    for (Range region : full) {
      long missing = measured.dataIn(region) - better.roomForData().get(region);
      if (missing > 0) {
        throw Shortages.afterLink(better, region, missing);
      }
    }
    write(measured, edits);
    edits.note("Kage now knows how much RAM the data takes, and the next build plans for that.");
  }

  /** CMake can watch only a file that exists. */
  void create(Edits edits) throws IOException {
    if (!Files.exists(file)) {
      write(new Measured(Map.of(), 0), edits);
    }
  }

  private void write(Measured measured, Edits edits) throws IOException {
    StringBuilder text =
        new StringBuilder("# Bytes that a link has measured. Delete this file to start again.\n");
    measured.data().forEach((region, bytes) -> text.append("data." + region + "=" + bytes + "\n"));
    edits.write(file, text + "protectedData=" + measured.protectedData() + "\n");
  }

  private static long overflow(String region, String messages) {
    return number("region ." + Pattern.quote(region) + ". overflowed by ", messages);
  }

  private static long number(String prefix, String text) {
    Matcher found = Pattern.compile("(?m)" + prefix + "(\\d{1,8})\\b").matcher(text);
    return found.find() ? Long.parseLong(found.group(1)) : 0;
  }
}
