package dev.kage.workflow.tools;

import dev.kage.generator.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds programs. A tool's environment variable comes first, then the project's {@code
 * Kage/local.properties}, the PATH, and the usual places of ST's and LLVM's installers.
 *
 * @param home the folder of kage.jar, the launchers and the scanner
 */
public record Toolbox(Path home, Map<String, String> environment) {
  public static final boolean WINDOWS = File.separatorChar == '\\';

  /** The installation whose launcher started this JVM. */
  public static Toolbox ofLauncher() {
    Path home = Path.of(System.getProperty("kage.home")).toAbsolutePath().normalize();
    return new Toolbox(home, System.getenv());
  }

  public Toolbox forProject(Path project) throws IOException {
    var merged = new HashMap<>(environment);
    for (Tool tool : Tool.values()) {
      new LocalSettings(project)
          .get(tool.toString())
          .ifPresent(program -> merged.putIfAbsent(tool.variable(), program));
    }
    return new Toolbox(home, merged);
  }

  public Optional<Path> find(Tool tool) {
    String chosen = environment.get(tool.variable());
    if (chosen != null) {
      return executable(Path.of(chosen)).or(() -> search(path(), List.of(chosen)));
    }
    return search(path(), tool.names).or(() -> installedOffPath(tool));
  }

  /** Where an installer left a tool that the launchers, which search only the PATH, would miss. */
  public Optional<Path> installedOffPath(Tool tool) {
    return search(path(), tool.names).isPresent()
        ? Optional.empty()
        : search(Installers.folders(), tool.names);
  }

  public Path require(Tool tool) {
    String chosen = environment.get(tool.variable());
    return find(tool)
        .orElseThrow(
            () ->
                chosen == null
                    ? new Refusal(tool.names.get(0) + " was not found.", tool.remedy)
                    : new Refusal(
                        "There is no program at " + chosen + ".",
                        "Correct %s, or %s= in %s."
                            .formatted(tool.variable(), tool, LocalSettings.FILE)));
  }

  /** Another program of GCC's toolchain, such as {@code g++} or {@code nm}. */
  public String besideGcc(String name) {
    String program = "arm-none-eabi-" + name;
    // A compiler cache that stands in for GCC has no binutils beside it.
    return executable(require(Tool.GCC).resolveSibling(program))
        .map(Path::toString)
        .orElse(program);
  }

  /**
   * The words that start kage-clang. They avoid its batch file, since cmd.exe would parse flags.
   */
  public List<String> kageClang() {
    return WINDOWS
        ? python("clang_driver.py", List.of()).words()
        : List.of("sh", home.resolve("kage-clang").toString());
  }

  /** The words that run a user's build step. The IDE brings sh to Windows, but may be absent. */
  public List<String> shell(String step) {
    return search(path(), List.of("sh"))
        .or(() -> search(Installers.folders(), List.of("sh")))
        .map(sh -> List.of(sh.toString(), "-c", step))
        .orElse(List.of("cmd", "/c", step));
  }

  /** A command whose own launchers and makefiles find the tools that this toolbox finds. */
  public Command command(Path directory, List<String> words) {
    var variables = new HashMap<>(environment);
    for (Tool tool : List.of(Tool.GCC, Tool.CLANG, Tool.PYTHON)) {
      find(tool).ifPresent(program -> variables.put(tool.variable(), program.toString()));
    }
    variables.put("KAGE_JAVA", java().toString());
    find(Tool.GCC)
        .map(Path::getParent)
        .filter(folder -> !path().contains(folder))
        .ifPresent(
            folder -> variables.put(pathVariable(), folder + File.pathSeparator + pathText()));
    return new Command(words, directory, variables);
  }

  /** A command that runs one of the installation's Python scripts. */
  public Command python(String script, List<String> arguments) {
    var words = Stream.of(require(Tool.PYTHON).toString(), "-EXutf8", home.resolve(script) + "");
    return new Command(
        Stream.concat(words, arguments.stream()).toList(),
        Path.of("").toAbsolutePath(),
        environment);
  }

  public Command scanner(Path image, String... options) {
    return python(
        "scan.py", Stream.concat(Stream.of(options), Stream.of("--", image + "")).toList());
  }

  public static Path java() {
    return Path.of(System.getProperty("java.home"), "bin", "java");
  }

  /** Windows spells it Path. */
  private String pathVariable() {
    return environment.keySet().stream().filter("PATH"::equalsIgnoreCase).findAny().orElse("PATH");
  }

  private String pathText() {
    return environment.getOrDefault(pathVariable(), "");
  }

  private List<Path> path() {
    return Stream.of(pathText().replace("\"", "").split(File.pathSeparator)).map(Path::of).toList();
  }

  private static Optional<Path> search(List<Path> folders, List<String> names) {
    return names.stream()
        .flatMap(name -> folders.stream().map(folder -> folder.resolve(name)))
        .flatMap(file -> executable(file).stream())
        .findFirst();
  }

  private static Optional<Path> executable(Path file) {
    return Stream.of(file, Path.of(file + ".exe"))
        .filter(candidate -> Files.isRegularFile(candidate) && Files.isExecutable(candidate))
        .map(Path::toAbsolutePath)
        .findFirst();
  }
}
