package dev.kage.adapter.link;

import com.google.gson.Gson;
import dev.kage.adapter.debug.DebugInfo;
import dev.kage.adapter.debug.DebugInfo.SourceLine;
import dev.kage.adapter.elf.MalformedObjectException;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Place;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.program.Refusal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A refusal as the user sees it, in the scanner's two forms.
 *
 * @param source with line 0 for an object that has no line table
 */
record Diagnostic(String rule, SourceLine source, String message) {
  static Diagnostic of(Refusal refusal, Path image) {
    return new Diagnostic(
        refusal.rule, new SourceLine(image.toString(), 0, 0), refusal.getMessage());
  }

  static Diagnostic of(Refusal refusal, Program program) {
    Place place = refusal.place;
    Input input = program.owner(place.section());
    Symbol function = program.symbolAt(place);
    SourceLine source = lineOf(input, place).orElse(new SourceLine(input.name(), 0, 0));
    String where = function == null ? place.section().name : function.name;
    return new Diagnostic(refusal.rule, source, "In " + where + ": " + refusal.getMessage());
  }

  /** A line table that can't be read must not hide the refusal. */
  private static Optional<SourceLine> lineOf(Input input, Place place) {
    try {
      return DebugInfo.lineOf(input.object(), place.section(), place.offset());
    } catch (MalformedObjectException e) {
      return Optional.empty();
    }
  }

  /** In GCC's form, which editors understand. */
  String text() {
    String position = source.line() == 0 ? "" : ":" + source.line() + ":" + column();
    return source.file() + position + ": error: " + message + " [" + rule + "]";
  }

  static String sarif(List<Diagnostic> diagnostics) {
    var tool = Map.of("driver", Map.of("name", "Kage hardener"));
    var results = diagnostics.stream().map(Diagnostic::result).toList();
    var run = Map.of("tool", tool, "results", results);
    return new Gson().toJson(Map.of("version", "2.1.0", "runs", List.of(run))) + "\n";
  }

  private Map<String, Object> result() {
    // A library may name a source that is no path on this system.
    String file = source.file().replaceAll("[^\\p{L}\\p{N}\\p{Punct} ]|[<>\"|?*]", "_");
    var artifact = Map.of("uri", Path.of(file).toAbsolutePath().normalize().toUri().toString());
    var region = Map.of("startLine", source.line(), "startColumn", column());
    var location =
        source.line() == 0
            ? Map.of("artifactLocation", artifact)
            : Map.of("artifactLocation", artifact, "region", region);
    return Map.of(
        "ruleId",
        rule,
        "level",
        "error",
        "message",
        Map.of("text", message),
        "locations",
        List.of(Map.of("physicalLocation", location)));
  }

  private int column() {
    return Math.max(1, source.column());
  }
}
