package dev.kage.workflow.run;

import dev.kage.workflow.tools.Toolbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The sections, symbols and source lines of a linked image, as binutils reads them. */
public record Image(Toolbox toolbox, Path project, Path file) {
  private static final Pattern SECTION =
      Pattern.compile(
          "^ *\\d+ (\\S+) +(\\w{8}) +(\\w{8}) +(\\w{8}) +(\\w{8}) +\\S+ +(.*)$", Pattern.MULTILINE);

  public record SourceLine(Path file, int number) {}

  /**
   * @param load where flash holds its first content
   * @param offset in the file
   * @param flags as objdump names them
   */
  public record Section(
      String name, long size, long start, long load, long offset, List<String> flags) {}

  public List<Section> sections() throws IOException {
    return SECTION
        .matcher(binutils("objdump", "-hw", file.toString()))
        .results()
        .map(
            row ->
                new Section(
                    row.group(1),
                    Long.parseLong(row.group(2), 16),
                    Long.parseLong(row.group(3), 16),
                    Long.parseLong(row.group(4), 16),
                    Long.parseLong(row.group(5), 16),
                    List.of(row.group(6).strip().split(", "))))
        .toList();
  }

  public Optional<SourceLine> line(int address) throws IOException {
    return line(lookUp(address));
  }

  Optional<String> addressOf(String symbol) throws IOException {
    return Pattern.compile("^(\\p{XDigit}+) . " + symbol + "$", Pattern.MULTILINE)
        .matcher(binutils("nm", file.toString()))
        .results()
        .map(match -> "0x" + match.group(1))
        .findFirst();
  }

  /** Such as {@code parse (Core/Src/app.c:31)}, or what is known of that. */
  String place(int address) throws IOException {
    List<String> answer = lookUp(address);
    String function = answer.get(0).equals("??") ? "0x%08x".formatted(address) : answer.get(0);
    Optional<SourceLine> line = line(answer);
    return line.isEmpty()
        ? function
        : "%s (%s:%s)".formatted(function, shown(line.get().file()), line.get().number());
  }

  /** The function, then its file and line. */
  private List<String> lookUp(int address) throws IOException {
    return binutils("addr2line", "-Cfe" + file, "0x%08x".formatted(address)).lines().toList();
  }

  /** Relative to the project, or just its name, so that it says nothing about this machine. */
  public String shown(Path source) throws IOException {
    Path root = project.toRealPath();
    return (source.startsWith(root) ? root.relativize(source) : source.getFileName()).toString();
  }

  private Optional<SourceLine> line(List<String> answer) {
    return Pattern.compile("^(.+):([1-9]\\d*)(?: .*)?$")
        .matcher(answer.get(1))
        .results()
        .map(
            m ->
                new SourceLine(
                    file.resolveSibling(m.group(1)).normalize(), Integer.parseInt(m.group(2))))
        .findFirst();
  }

  private String binutils(String program, String... arguments) throws IOException {
    var words = new ArrayList<>(List.of(arguments));
    words.add(0, toolbox.besideGcc(program));
    return toolbox.command(project, words).output("Build the image again.");
  }
}
