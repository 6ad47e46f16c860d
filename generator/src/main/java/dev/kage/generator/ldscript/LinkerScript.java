package dev.kage.generator.ldscript;

import dev.kage.generator.Refusal;
import dev.kage.generator.device.Range;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * What Kage needs to know of a GNU ld script, with the places in its text that a partition changes.
 *
 * @param regions the regions of the MEMORY command
 * @param memoryBody the text between that command's braces
 * @param attributes each region's attributes, such as {@code (xrw)}
 * @param entries the arguments of the ENTRY commands
 */
public record LinkerScript(
    Source source,
    List<Range> regions,
    Span memoryBody,
    Map<String, String> attributes,
    List<Section> sections,
    List<Assignment> assignments,
    List<Span> entries) {

  /** A stretch of the script's text. */
  public record Span(int start, int end) {}

  /** An assignment outside any output section, and its value if that is known before the link. */
  public record Assignment(String symbol, Span expression, OptionalLong value) {}

  /**
   * An output section.
   *
   * @param whole from its name to its last attribute
   * @param region the memory region that it runs in, or empty
   * @param fixedAddresses the absolute addresses that it, or a part of it, is pinned to
   * @param loadsAtExpression it has {@code AT(...)} in place of {@code AT> REGION}
   */
  public record Section(
      String name,
      Span whole,
      Span body,
      String region,
      List<Long> fixedAddresses,
      boolean loadsAtExpression) {}

  /** Parses a script, or refuses it with the file and line. */
  public static LinkerScript parse(String path, String text) {
    return new ScriptParser(Source.of(path, text)).parse();
  }

  /** The first output section that takes the given input sections, such as {@code .text}. */
  public Section holding(String input) {
    Pattern pattern = Pattern.compile("[(\\s]" + Pattern.quote(input) + "(\\.?\\*)?[)\\s]");
    return sections.stream()
        .filter(section -> pattern.matcher(source.code(section.body)).find())
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    source.path() + " has no output section for *(" + input + ").",
                    "Add one as in the script that CubeMX generates; Kage doesn't follow"
                        + " INCLUDE."));
  }

  /** The memory region of a section that has to name one. */
  public Range regionOf(Section section) {
    return region(section.region)
        .orElseThrow(
            () ->
                source.refusal(
                    section.whole.start,
                    section.name + " names no memory region.",
                    "End the section with >REGION."));
  }

  public Optional<Range> region(String name) {
    return regions.stream().filter(region -> region.name().equals(name)).findFirst();
  }

  public boolean hasSectionsIn(Range region) {
    return sections.stream().anyMatch(section -> section.region.equals(region.name()));
  }

  public OptionalLong value(String symbol) {
    return assignments.stream()
        .filter(assignment -> assignment.symbol.equals(symbol))
        .reduce((first, second) -> second)
        .map(Assignment::value)
        .orElse(OptionalLong.empty());
  }
}
