package dev.kage.workflow.run;

import dev.kage.workflow.tools.Toolbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The symbols and source lines of a linked image, as binutils reads them. */
public record Image(Toolbox toolbox, Path project, Path file) {

  Optional<String> addressOf(String symbol) throws IOException {
    return Pattern.compile("^(\\p{XDigit}+) . " + symbol + "$", Pattern.MULTILINE)
        .matcher(binutils("nm", file.toString()))
        .results()
        .map(match -> "0x" + match.group(1))
        .findFirst();
  }

  /** Such as {@code parse (Core/Src/app.c:31)}, or what is known of that. */
  String place(int address) throws IOException {
    String hex = "0x%08x".formatted(address);
    List<String> answer = binutils("addr2line", "-Cfe" + file, hex).lines().toList();
    String function = answer.get(0).equals("??") ? hex : answer.get(0);
    var line = Pattern.compile("(.+):([1-9]\\d*)(?: .*)?").matcher(answer.get(1));
    if (!line.matches()) {
      return function;
    }
    Path source = file.resolveSibling(line.group(1)).normalize();
    Path root = project.toRealPath();
    Path shown = source.startsWith(root) ? root.relativize(source) : source.getFileName();
    return "%s (%s:%s)".formatted(function, shown, line.group(2));
  }

  private String binutils(String program, String... arguments) throws IOException {
    var words = new ArrayList<>(List.of(arguments));
    words.add(0, toolbox.besideGcc(program));
    return toolbox.command(project, words).output("Build the image again.");
  }
}
