package dev.kage.generator.ldscript;

import dev.kage.generator.Refusal;
import dev.kage.generator.device.Range;
import dev.kage.generator.ldscript.LinkerScript.Assignment;
import dev.kage.generator.ldscript.LinkerScript.Section;
import dev.kage.generator.ldscript.LinkerScript.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the statements of a linker script. What it has no use for, it steps over. */
final class ScriptParser {
  private static final Pattern BLANK = Pattern.compile("[\\s;,]*+");
  private static final Pattern BLOCK =
      Pattern.compile("(MEMORY|SECTIONS|PHDRS|VERSION)\\s*+(?=\\{)");
  private static final Pattern COMMAND = Pattern.compile("([A-Z_]++)\\s*+(?=\\()");
  private static final Pattern INCLUDE = Pattern.compile("INCLUDE\\s++\\S++");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("([\\w.$\"]++)\\s*+([-+*/&|]?)=([^;{}]*+);");
  private static final Pattern SECTION =
      Pattern.compile("([^\\s:(){};=]++)([^:{};]*+):([^{};]*+)(?=\\{)");
  private static final Pattern SECTION_TYPE =
      Pattern.compile("\\(\\s*+(NOLOAD|READONLY|COPY|INFO|DSECT|OVERLAY)\\s*+\\)");
  private static final Pattern SECTION_ATTRIBUTE =
      Pattern.compile("\\s*+(?:>\\s*+(\\w++)|AT\\s*+>\\s*+\\w++|:\\s*+\\w++|=\\s*+\\w++)");
  private static final Pattern MOVE = Pattern.compile("(?<![\\w.])\\.\\s*+=([^;]*+);");
  private static final Pattern REGION_START =
      Pattern.compile("(?<!\\w)(\\w++)\\s*+(\\([^()]*+\\))?\\s*+:\\s*+(?:ORIGIN|org|o)\\s*+=");
  private static final Pattern REGION_LENGTH = Pattern.compile(",\\s*+(?:LENGTH|len|l)\\s*+=");
  private static final List<String> COMMANDS_IN_SECTIONS =
      List.of("ENTRY", "ASSERT", "PROVIDE", "PROVIDE_HIDDEN", "HIDDEN");

  /** Inside a section, ld takes a smaller number for an offset. */
  private static final long LOWEST_FIXED_ADDRESS = 0x08000000;

  private static final int MAX_REGIONS = 64;

  private final Source source;
  private final Map<String, Range> regions = new LinkedHashMap<>();
  private final Map<String, String> regionAliases = new HashMap<>();
  private final Map<String, String> attributes = new HashMap<>();
  private final Map<String, Long> symbols = new HashMap<>();
  private final Map<Span, String> assigned = new LinkedHashMap<>();
  private final List<Section> sections = new ArrayList<>();
  private final List<Span> entries = new ArrayList<>();
  private Span memoryBody;
  private Matcher match;
  private int at;

  ScriptParser(Source source) {
    this.source = source;
  }

  LinkerScript parse() {
    statements(source.code().length(), false);
    if (memoryBody == null) {
      throw new Refusal(
          source.path() + " has no MEMORY command.",
          "Declare the chip's memories in that file; Kage doesn't follow INCLUDE.");
    }
    // ST's scripts use ORIGIN(RAM) above the MEMORY command, so values are taken at the end.
    List<Assignment> assignments = new ArrayList<>();
    assigned.forEach(
        (span, name) -> assignments.add(new Assignment(name, span, define(name, span))));
    return new LinkerScript(
        source,
        List.copyOf(regions.values()),
        memoryBody,
        attributes,
        sections,
        assignments,
        entries);
  }

  private void statements(int end, boolean inSections) {
    while (take(BLANK) && at < end) {
      int start = at;
      if (!inSections && take(BLOCK)) {
        block(match.group(1));
      } else if (take(ASSIGNMENT)) {
        if (match.group(2).isEmpty()) {
          Span expression = new Span(match.start(3), match.end(3));
          assigned.put(expression, match.group(1));
          define(match.group(1), expression);
        }
      } else if (take(COMMAND) && (!inSections || COMMANDS_IN_SECTIONS.contains(match.group(1)))) {
        command(match.group(1), bracketed('(', ')'));
      } else {
        at = start;
        if (!take(INCLUDE)) {
          section(inSections);
        }
      }
    }
  }

  private void block(String name) {
    Span body = bracketed('{', '}');
    if (name.equals("MEMORY")) {
      memory(body);
    } else if (name.equals("SECTIONS")) {
      at = body.start();
      statements(body.end(), true);
      at = body.end() + 1;
    }
  }

  private void command(String name, Span arguments) {
    if (name.equals("ENTRY")) {
      entries.add(arguments);
    } else if (name.equals("REGION_ALIAS")) {
      String[] names = source.text(arguments).replaceAll("[\"\\s]", "").split(",", -1);
      regionAliases.put(names[0], names[names.length - 1]);
    }
  }

  private void memory(Span body) {
    if (memoryBody != null) {
      throw source.refusal(body.start(), "this is a second MEMORY command.", "Merge the two.");
    }
    memoryBody = body;
    Matcher region = REGION_START.matcher(source.code()).region(body.start(), body.end());
    boolean more = region.find();
    if (!source.code(new Span(body.start(), more ? region.start() : body.end())).isBlank()) {
      throw source.malformed(body.start(), "expected NAME : ORIGIN = ..., LENGTH = ... in MEMORY");
    }
    while (more) {
      String name = region.group(1);
      attributes.put(name, region.group(2) == null ? "" : region.group(2));
      int start = region.end();
      more = region.find();
      region(name, new Span(start, more ? region.start() : body.end()));
    }
  }

  private void region(String name, Span values) {
    String[] texts = REGION_LENGTH.split(source.code(values), 2);
    OptionalLong origin = evaluate(texts[0]);
    OptionalLong length = evaluate(texts.length == 2 ? texts[1].strip().replaceAll(",$", "") : "");
    if (origin.isEmpty() || length.isEmpty()) {
      throw source.refusal(
          values.start(),
          "Kage can't work out where the region " + name + " lies.",
          "Give its ORIGIN and LENGTH as arithmetic on numbers and on symbols set earlier in the"
              + " file.");
    }
    Range region = new Range(name, origin.getAsLong(), length.getAsLong());
    if ((region.start() | region.size()) >>> 32 != 0 || region.end() > 1L << 32) {
      throw source.malformed(
          values.start(), "the region " + name + " lies outside the address space");
    }
    if (regions.size() == MAX_REGIONS) {
      throw source.malformed(
          values.start(), "there are more than " + MAX_REGIONS + " memory regions");
    }
    regions.put(name, region);
  }

  private void section(boolean inSections) {
    int start = at;
    if (!inSections || !take(SECTION)) {
      throw source.malformed(start, "Kage can't read this statement");
    }
    String name = match.group(1);
    boolean loadsAtExpression = match.group(3).matches("(?s).*\\bAT\\s*\\(.*");
    List<Long> fixed = new ArrayList<>();
    evaluate(SECTION_TYPE.matcher(match.group(2)).replaceAll("")).ifPresent(fixed::add);
    Span body = bracketed('{', '}');
    MOVE.matcher(source.code(body))
        .results()
        .forEach(move -> evaluate(move.group(1)).ifPresent(fixed::add));
    fixed.removeIf(address -> address < LOWEST_FIXED_ADDRESS);
    String region = "";
    while (take(SECTION_ATTRIBUTE)) {
      if (match.group(1) != null) {
        region = regionAliases.getOrDefault(match.group(1), match.group(1));
      }
    }
    sections.add(new Section(name, new Span(start, at), body, region, fixed, loadsAtExpression));
  }

  /** Steps over the brackets that open here, and gives what is between them. */
  private Span bracketed(char open, char close) {
    int start = at;
    for (int depth = 0; at < source.code().length(); at++) {
      char c = source.code().charAt(at);
      depth += c == open ? 1 : c == close ? -1 : 0;
      if (depth == 0) {
        return new Span(start + 1, at++);
      }
    }
    throw source.malformed(start, "this " + open + " is never closed");
  }

  private OptionalLong define(String symbol, Span expression) {
    OptionalLong value = evaluate(source.code(expression));
    if (!symbol.equals(".")) {
      value.ifPresentOrElse(known -> symbols.put(symbol, known), () -> symbols.remove(symbol));
    }
    return value;
  }

  private OptionalLong evaluate(String expression) {
    return Expression.evaluate(expression, symbols, regions);
  }

  private boolean take(Pattern pattern) {
    match = pattern.matcher(source.code()).region(at, source.code().length());
    boolean found = match.lookingAt();
    if (found) {
      at = match.end();
    }
    return found;
  }
}
