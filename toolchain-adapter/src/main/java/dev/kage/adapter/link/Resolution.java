package dev.kage.adapter.link;

import dev.kage.adapter.elf.Archive;
import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.ElfReader;
import dev.kage.adapter.elf.MalformedObjectException;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Refusal;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a link takes in and keeps, as a trial run of the real linker shows it. */
final class Resolution {
  private static final String ELF = "\177ELF";
  private static final String ARCHIVE = "!<";

  /** In the order of loading, which is the order of layout. */
  final List<Input> inputs = new ArrayList<>();

  /** The objects and libraries that the linker opened. */
  final Set<String> files = new LinkedHashSet<>();

  private final Discards discards;
  private final Map<String, List<Archive.Member>> libraries = new HashMap<>();

  private Resolution(Discards discards) {
    this.discards = discards;
  }

  /**
   * Returns nothing if the linker gave up early, having added its reasons to the log. Other errors
   * are left to the real link, since unhardened objects are laid out differently.
   */
  static Optional<Resolution> of(LinkCommand command, List<String> first, WorkFolder work)
      throws IOException, InterruptedException {
    Path map = work.file("trial.map");
    Path trace = work.file("trial.trace");
    List<String> arguments = new ArrayList<>(first);
    arguments.addAll(command.arguments());
    arguments.addAll(List.of("-t", "-t", "-S", "-Map=" + map, "-o", work.file("trial").toString()));
    if (arguments.stream().anyMatch(argument -> argument.startsWith("-plugin="))) {
      arguments.add("-plugin-opt=-debug"); // keeps the objects that link-time optimisation makes
    }
    ProcessBuilder trial = command.process(arguments, work.path());
    trial.environment().put("LANGUAGE", "C");
    trial.environment().put("TMPDIR", work.path().toAbsolutePath().toString());
    trial.redirectOutput(trace.toFile()).redirectError(work.log().toFile()).start().waitFor();

    Optional<Discards> discards = Files.exists(map) ? Discards.read(map) : Optional.empty();
    if (discards.isEmpty()) {
      return Optional.empty();
    }
    var resolution = new Resolution(discards.get());
    // Link-time optimisation makes the linker name some members twice.
    for (String line : new LinkedHashSet<>(Files.readAllLines(trace, LinkCommand.NATIVE))) {
      resolution.add(line);
    }
    return Optional.of(resolution);
  }

  /** A second copy of a library's member, as it is in the library. */
  Input reread(Input member) throws IOException {
    return read(member.file(), member.member());
  }

  /** A line of the trace is a path, {@code (library)member}, or some other output. */
  private void add(String line) throws IOException {
    int close = line.lastIndexOf(')');
    if (line.startsWith("(") && close > 0) {
      keep(read(line.substring(1, close), line.substring(close + 1)));
    } else if (new File(line).isFile()) {
      String magic;
      try (InputStream in = Files.newInputStream(Path.of(line))) {
        magic = new String(in.readNBytes(ELF.length()), StandardCharsets.ISO_8859_1);
      }
      if (magic.equals(ELF) || magic.startsWith(ARCHIVE)) {
        files.add(line);
      }
      if (magic.equals(ELF)) {
        keep(read(line, null));
      }
    }
  }

  /** An object for link-time optimisation is replaced by what the compiler makes of it. */
  private void keep(Input input) {
    if (input.object().sections.stream().noneMatch(s -> s.name.startsWith(".gnu.lto_.symtab"))
        || !input.live().isEmpty() && !discards.sawOptimiser()) {
      inputs.add(input);
    }
  }

  private Input read(String file, String member) throws IOException {
    var input = new Input(file, member, null, List.of());
    try {
      byte[] bytes = member == null ? Files.readAllBytes(Path.of(file)) : extract(file, member);
      ElfObject object = ElfReader.read(bytes);
      List<Section> live = discards.survivors(input.name(), object.sections);
      return new Input(file, member, object, live);
    } catch (MalformedObjectException e) {
      throw Refusal.badInput(input.name(), e.getMessage());
    }
  }

  private byte[] extract(String library, String name) throws IOException {
    if (!libraries.containsKey(library)) {
      libraries.put(library, Archive.read(Files.readAllBytes(Path.of(library))));
    }
    byte[] found = null;
    for (Archive.Member member : libraries.get(library)) {
      if (member.name().equals(name)) {
        if (found != null && !Arrays.equals(found, member.contents())) {
          throw new Refusal(
              "ambiguous-member",
              null,
              library + " has two different members named " + name,
              "Give their sources different names, or link their objects directly");
        }
        found = member.contents();
      }
    }
    if (found == null) {
      throw new MalformedObjectException("the library has no such member");
    }
    return found;
  }
}
