package dev.kage.adapter.link;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The command that GCC would have linked with.
 *
 * @param arguments with response files read in, and without the output
 */
record LinkCommand(String linker, List<String> arguments, Path image) {
  /** The linker reads and prints file names as the system spells them. */
  static final Charset NATIVE = Charset.forName(System.getProperty("native.encoding"));

  private static final Pattern LINKER = Pattern.compile("(?i)(.*[/\\\\-])?(collect2|ld)(\\.exe)?");
  private static final Pattern WORD =
      Pattern.compile("(?s)(?:\\\\.|\"(?:\\\\.|[^\"\\\\])*+\"|'[^']*'|[^\\s\"'\\\\])++");
  private static final Pattern QUOTING = Pattern.compile("(?s)\\\\(.)|'([^']*)'|\"");
  private static final Pattern ALIAS = Pattern.compile("(\\w+)\\s*=\\s*([A-Za-z_]\\w*)");

  /** Options whose value may be a word of its own, and must not be taken for an input. */
  private static final Set<String> JOINED = Set.of("--wrap", "--defsym", "--library", "-plugin");

  /** GCC hands its wrapper the compiler and the assembler too, if it is given sources. */
  static boolean isLink(List<String> command) {
    return LINKER.matcher(command.get(0)).matches();
  }

  static LinkCommand parse(List<String> command) throws IOException {
    // Older libstdc++ loses its return address there. The middleware has a version that doesn't.
    List<String> arguments = new ArrayList<>(List.of("--wrap=__cxa_end_cleanup"));
    String output = "a.out";
    for (Iterator<String> words = expand(command.subList(1, command.size())).iterator();
        words.hasNext(); ) {
      String word = words.next();
      if (word.equals("-o") && words.hasNext()) {
        output = words.next();
      } else if (word.equals("-l") && words.hasNext()) {
        arguments.add(word + words.next());
      } else if (JOINED.contains(word) && words.hasNext()) {
        arguments.add(word + "=" + words.next());
      } else if (!word.equals("-s") && !word.equals("--strip-all")) {
        // The scanner needs the symbols, and they are never flashed.
        arguments.add(word);
      }
    }
    return new LinkCommand(command.get(0), arguments, Path.of(output));
  }

  private static List<String> expand(List<String> words) throws IOException {
    List<String> expanded = new ArrayList<>();
    for (String word : words) {
      if (!word.startsWith("@")) {
        expanded.add(word);
        continue;
      }
      Matcher inner = WORD.matcher(Files.readString(Path.of(word.substring(1)), NATIVE));
      while (inner.find()) {
        expanded.add(QUOTING.matcher(inner.group()).replaceAll("$1$2"));
      }
    }
    return expanded;
  }

  /** The names that the command binds to other names. */
  Map<String, String> aliases() {
    Map<String, String> aliases = new HashMap<>();
    for (String argument : arguments) {
      String value = argument.substring(argument.indexOf('=') + 1);
      Matcher alias = ALIAS.matcher(value);
      if (argument.startsWith("--wrap=")) {
        aliases.put(value, "__wrap_" + value);
        aliases.put("__real_" + value, value);
      } else if (argument.startsWith("--defsym=") && alias.matches()) {
        aliases.put(alias.group(1), alias.group(2));
      }
    }
    return aliases;
  }

  /**
   * The arguments, with other inputs in place of these files and of all libraries. They come first,
   * so that a library which the linker script names has nothing left to add.
   */
  List<String> replacing(Set<String> files, List<String> inputs) {
    List<String> replaced = new ArrayList<>(inputs);
    for (String argument : arguments) {
      boolean library = argument.startsWith("-l") || argument.startsWith("--library=");
      if (!files.contains(argument) && !library && !argument.startsWith("-plugin")) {
        replaced.add(argument);
      }
    }
    return replaced;
  }

  /** A run of the linker. Its arguments go through a file, since Windows limits a command line. */
  ProcessBuilder process(List<String> words, Path folder) throws IOException {
    var text = new StringBuilder();
    for (String word : words) {
      text.append('"').append(word.replace("\\", "\\\\").replace("\"", "\\\"")).append("\"\n");
    }
    Path file = Files.writeString(folder.resolve("arguments"), text, NATIVE);
    return new ProcessBuilder(linker, "@" + file);
  }
}
