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

  private final LinkMap map;
  private final Map<String, List<Archive.Member>> libraries = new HashMap<>();

  private Resolution(LinkMap map) {
    this.map = map;
  }

  /**
   * Returns nothing if the linker gave up early, having added its reasons to the log. Other errors
   * are left to the real link, since unhardened objects are laid out differently.
   */
  static Optional<Resolution> of(LinkCommand command, List<String> first, WorkFolder work)
      throws IOException, InterruptedException {
    Path mapFile = work.file("trial.map");
    Path trace = work.file("trial.trace");
    List<String> arguments = new ArrayList<>(first);
    arguments.addAll(command.arguments());
    arguments.addAll(List.of("-t", "-t", "-S", "--no-demangle", "-Map=" + mapFile));
    arguments.addAll(List.of("-o", work.file("trial").toString()));
    if (arguments.stream().anyMatch(argument -> argument.startsWith("-plugin="))) {
      arguments.add("-plugin-opt=-debug"); // keeps the objects that link-time optimisation makes
    }
    ProcessBuilder trial = command.process(arguments, work.path());
    trial.environment().put("LANGUAGE", "C");
    trial.environment().put("TMPDIR", work.path().toAbsolutePath().toString());
    trial.redirectOutput(trace.toFile()).redirectError(work.log().toFile()).start().waitFor();

    Optional<LinkMap> map = Files.exists(mapFile) ? LinkMap.read(mapFile) : Optional.empty();
    if (map.isEmpty()) {
      return Optional.empty();
    }
    var resolution = new Resolution(map.get());
    // Link-time optimisation makes the linker name some members twice.
    for (String line : new LinkedHashSet<>(Files.readAllLines(trace, LinkCommand.NATIVE))) {
      resolution.add(line);
    }
    return Optional.of(resolution);
  }

  /** A second copy of a library's member, as it is in the library. */
  Input reread(Input member) throws IOException {
    return read(member.file(), member.member()).get(0);
  }

  /** A line of the trace is a path, {@code (library)member}, or some other output. */
  private void add(String line) throws IOException {
    int close = line.lastIndexOf(')');
    if (line.startsWith("(") && close > 0) {
      read(line.substring(1, close), line.substring(close + 1)).forEach(this::keep);
    } else if (new File(line).isFile()) {
      String magic;
      try (InputStream in = Files.newInputStream(Path.of(line))) {
        magic = new String(in.readNBytes(ELF.length()), StandardCharsets.ISO_8859_1);
      }
      if (magic.equals(ELF) || magic.startsWith(ARCHIVE)) {
        files.add(line);
      }
      if (magic.equals(ELF)) {
        read(line, null).forEach(this::keep);
      }
    }
  }

  /** An object for link-time optimisation is replaced by what the compiler makes of it. */
  private void keep(Input input) {
    if (input.object().sections.stream().noneMatch(s -> s.name.startsWith(".gnu.lto_.symtab"))
        || !input.live().isEmpty() && !map.sawOptimiser()) {
      inputs.add(input);
    }
  }

  /** An object, or all that the linker took of a library's members of one name. */
  private List<Input> read(String file, String member) throws IOException {
    String name = new Input(file, member, null, List.of()).name();
    List<ElfObject> objects = new ArrayList<>();
    try {
      if (member == null) {
        objects.add(ElfReader.read(Files.readAllBytes(Path.of(file))));
      } else {
        objects.addAll(extract(file, member));
      }
    } catch (MalformedObjectException e) {
      throw Refusal.badInput(name, e.getMessage());
    }
    if (objects.size() > 1) {
      objects.removeIf(object -> !map.took(name, object));
    }
    if (objects.isEmpty()) {
      throw Refusal.badInput(name, "the library has no such member");
    }
    Set<Section> live =
        map.survivors(name, objects.stream().flatMap(o -> o.sections.stream()).toList());
    List<Input> read = new ArrayList<>();
    for (ElfObject object : objects) {
      List<Section> own = new ArrayList<>(object.sections);
      own.retainAll(live);
      read.add(new Input(file, member, object, own));
    }
    return read;
  }

  private List<ElfObject> extract(String library, String name) throws IOException {
    if (!libraries.containsKey(library)) {
      libraries.put(library, Archive.read(Files.readAllBytes(Path.of(library))));
    }
    return libraries.get(library).stream()
        .filter(member -> member.name().equals(name))
        .map(member -> ElfReader.read(member.contents()))
        .toList();
  }
}
