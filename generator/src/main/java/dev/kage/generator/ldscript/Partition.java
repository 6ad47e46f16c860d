package dev.kage.generator.ldscript;

import dev.kage.generator.device.Range;
import dev.kage.generator.ldscript.LinkerScript.Assignment;
import dev.kage.generator.ldscript.LinkerScript.Section;
import dev.kage.generator.ldscript.LinkerScript.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Derives the partitioned script from the project's own, by splicing Kage's parts into its text.
 * All else stays as it was written, so custom sections, symbols and their order keep their meaning.
 */
public final class Partition {
  private static final Pattern VECTORS =
      Pattern.compile("(?<=[(\\s])\\.isr_vector(\\.?\\*)?(?=[)\\s])");
  private static final Pattern PADDING = Pattern.compile("(?<=[\\s;])\\.\\s*=\\s*(\\w+)\\s*;\\s*$");
  private static final Pattern CONSTANTS =
      Pattern.compile("\\.(rodata|ARM|ARM\\.extab|ARM\\.exidx|(preinit|init|fini)_array)");
  private static final Pattern READS_DOT = Pattern.compile("=[^;]*(?<![\\w.])\\.(?![\\w.])");

  /**
   * Kage's text.
   *
   * @param regions joins the MEMORY command
   * @param beforeCode precedes the project's code, unless that shares a section with the vectors
   * @param afterCode follows the project's code
   * @param afterConstants follows the usual constants, where those follow the code
   * @param fill follows all that is loaded into flash straight after the code
   */
  public record Parts(
      String header,
      String regions,
      String beforeCode,
      String afterCode,
      String afterConstants,
      String fill,
      String footer) {}

  private record Edit(Span span, String text) {}

  private final LinkerScript script;
  private final List<Range> regions;
  private final List<Edit> edits = new ArrayList<>();

  private Partition(LinkerScript script, List<Range> regions) {
    this.script = script;
    this.regions = regions;
  }

  /**
   * The partitioned script.
   *
   * @param regions the script's regions, in their order, less the memory that Kage takes
   */
  public static String derive(LinkerScript script, List<Range> regions, Parts parts) {
    Partition partition = new Partition(script, regions);
    script.entries().forEach(entry -> partition.edits.add(new Edit(entry, "kage_reset")));
    partition.replaceMemory(parts.regions);
    script.assignments().forEach(partition::releaseMainStack);
    partition.replaceVectors();
    partition.surroundCode(parts);
    return parts.header + partition.edited().stripTrailing() + "\n" + parts.footer;
  }

  private void replaceMemory(String more) {
    StringBuilder text = new StringBuilder("\n");
    for (Range region : regions) {
      text.append(
          "  %s %s : ORIGIN = 0x%08X, LENGTH = 0x%X\n"
              .formatted(
                  region.name(),
                  script.attributes().get(region.name()),
                  region.start(),
                  region.size()));
    }
    edits.add(new Edit(script.memoryBody(), text + more));
  }

  /**
   * The main stack moves to the arena. ST's sysmem.c ends the heap at {@code _estack -
   * _Min_Stack_Size}, which has to be the end of what is left of the region.
   */
  private void releaseMainStack(Assignment assignment) {
    if (assignment.symbol().equals("_Min_Stack_Size")) {
      edits.add(new Edit(assignment.expression(), " 0"));
    } else if (assignment.symbol().equals("_estack") && assignment.value().isPresent()) {
      long top = assignment.value().getAsLong();
      long lowered = top;
      for (Range region : regions) {
        if (script.region(region.name()).orElseThrow().contains(top - 1) && region.size() > 0) {
          lowered = Math.min(lowered, region.end());
        }
      }
      edits.add(new Edit(assignment.expression(), " 0x%08X".formatted(lowered)));
    }
  }

  /** The core's table takes the place of the project's, which Kage's own sections then collect. */
  private void replaceVectors() {
    Section vectors = script.holding(".isr_vector");
    Span body = vectors.body();
    Matcher name = VECTORS.matcher(script.source().code()).region(body.start(), body.end());
    while (name.find()) {
      edits.add(new Edit(new Span(name.start(), name.end()), ".kage.vectors"));
    }
    // The core's table is longer. It may outgrow padding that only the code follows.
    Matcher padding = PADDING.matcher(script.source().code()).region(body.start(), body.end());
    List<Section> sections = script.sections();
    if (padding.find()
        && sections.indexOf(script.holding(".text")) == sections.indexOf(vectors) + 1) {
      edits.add(
          new Edit(new Span(padding.start(1), padding.end(1)), "MAX(., " + padding.group(1) + ")"));
    }
  }

  private void surroundCode(Parts parts) {
    Section code = script.holding(".text");
    if (code != script.holding(".isr_vector")) {
      insert(code.whole().start(), parts.beforeCode.strip() + "\n\n  ");
    }
    insert(code.whole().end(), "\n\n" + parts.afterCode.stripTrailing());
    Section constants = lastConstants(code);
    insert(constants.whole().end(), "\n\n" + parts.afterConstants.stripTrailing());
    insert(fillPlace(code, constants), "\n\n" + parts.fill.stripTrailing() + "\n");
  }

  /** As late as can be, so that the initial data takes up room that the fill would have wasted. */
  private int fillPlace(Section code, Section constants) {
    List<Section> sections = script.sections();
    boolean pinned =
        sections.subList(sections.indexOf(constants) + 1, sections.size()).stream()
            .flatMap(section -> section.fixedAddresses().stream())
            .anyMatch(script.regionOf(code)::contains);
    return (pinned ? constants : sections.get(sections.size() - 1)).whole().end();
  }

  /** Stops short of any symbol that is taken from the location counter, which Kage's parts move. */
  private Section lastConstants(Section code) {
    List<Section> sections = script.sections();
    Section last = code;
    for (int i = sections.indexOf(code) + 1; i + 1 < sections.size(); i++) {
      Section section = sections.get(i);
      Span gap = new Span(section.whole().end(), sections.get(i + 1).whole().start());
      if (!CONSTANTS.matcher(section.name()).matches()
          || !section.region().equals(code.region())
          || !section.fixedAddresses().isEmpty()
          || READS_DOT.matcher(script.source().code(gap)).find()) {
        break;
      }
      last = section;
    }
    return last;
  }

  private void insert(int offset, String text) {
    edits.add(new Edit(new Span(offset, offset), text));
  }

  private String edited() {
    String original = script.source().text();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    edits.sort(Comparator.comparingInt(edit -> edit.span.start()));
    for (Edit edit : edits) {
      text.append(original, copied, edit.span.start()).append(edit.text);
      copied = edit.span.end();
    }
    return text.append(original, copied, original.length()).toString();
  }
}
