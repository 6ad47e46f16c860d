package dev.kage.workflow.build;

import dev.kage.generator.project.Build;
import dev.kage.generator.project.Build.Compilation;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.project.Language;
import dev.kage.workflow.tools.Tool;
import dev.kage.workflow.tools.Toolbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Runs those commands of a CubeIDE configuration whose results are out of date. */
final class ManagedBuild {
  private static final String OBJECT_LIST = "objects.list";

  /** Older than any source, so the IDE's make won't keep an object made with other options. */
  private static final FileTime LONG_AGO = FileTime.from(Instant.parse("1990-01-01T00:00:00Z"));

  private final Build.Managed build;
  private final Path directory;
  private final Toolbox toolbox;
  private final Runner runner;
  private final BuildOptions options;
  private final Path gcc;
  private final Path compiler;
  private final boolean clang;

  ManagedBuild(Build.Managed build, Toolbox toolbox, Runner runner) {
    this.build = build;
    this.toolbox = toolbox;
    this.runner = runner;
    directory = build.directory();
    options = runner.options();
    gcc = toolbox.require(Tool.GCC);
    clang = options.compiler().orElse(build.compiler()) == Compiler.CLANG;
    compiler = clang ? toolbox.require(Tool.CLANG) : gcc;
  }

  boolean run() throws IOException {
    List<Callable<Boolean>> jobs =
        build.compilations().stream().<Callable<Boolean>>map(c -> () -> compile(c)).toList();
    return shell(build.preBuild()) && runner.inParallel(jobs) && link();
  }

  private boolean compile(Compilation compilation) throws IOException {
    Path object = directory.resolve(compilation.object());
    var receipt = new Receipt(object, command(compilation));
    if (receipt.holds(inputs(compilation))) {
      return true;
    }
    Files.deleteIfExists(build.image());
    Files.createDirectories(object.getParent());
    Instant start = Instant.now();
    if (!runner.runBuffered(receipt.command())) {
      return false;
    }
    if (options.overrides()) {
      Files.setLastModifiedTime(object, LONG_AGO);
    }
    receipt.write(inputs(compilation), start);
    return true;
  }

  private List<String> command(Compilation compilation) {
    boolean assembly = compilation.language() == Language.ASSEMBLY;
    var words = new ArrayList<String>();
    words.addAll(
        clang && !assembly
            ? toolbox.kageClang()
            : List.of(driver(compilation.language() == Language.CPP)));
    words.addAll(compilation.flags());
    // Only ST's own GCC knows this flag, and only the IDE reads what it writes.
    words.remove("-fcyclomatic-complexity");
    if (!assembly) {
      options.level().ifPresent(level -> override(words, "-O" + level));
    }
    words.addAll(List.of("-MMD", "-MP", "-MF", dependencies(compilation)));
    words.addAll(List.of("-c", relative(compilation.source()), "-o", "./" + compilation.object()));
    return words;
  }

  /** A second level outranks the configuration's own. Trusted sources have one, and keep it. */
  private static void override(List<String> words, String level) {
    List<String> levels = words.stream().filter(word -> word.startsWith("-O")).toList();
    if (levels.isEmpty()) {
      words.add(level);
    } else if (levels.size() == 1) {
      words.set(words.indexOf(levels.get(0)), level);
    }
  }

  private List<Path> inputs(Compilation compilation) throws IOException {
    var inputs = new ArrayList<>(List.of(compiler, compilation.source()));
    inputs.addAll(Dependencies.read(directory.resolve(dependencies(compilation)), directory));
    if (clang) {
      inputs.add(toolbox.home().resolve("clang-flags.txt"));
      inputs.add(toolbox.home().resolve("clang-edits.txt"));
    }
    return inputs;
  }

  private static String dependencies(Compilation compilation) {
    return compilation.object().replaceFirst("o$", "d");
  }

  private boolean link() throws IOException {
    List<String> objects = build.compilations().stream().map(Compilation::object).toList();
    var words = new ArrayList<>(List.of(driver(build.link().cpp()), "-o"));
    words.addAll(List.of(relative(build.image()), "@" + OBJECT_LIST));
    build.link().arguments().forEach(argument -> words.add(withoutShell(argument)));
    var inputs = new ArrayList<>(List.of(gcc));
    inputs.addAll(build.link().inputs());
    objects.forEach(object -> inputs.add(directory.resolve(object)));
    if (build.hardened()) {
      inputs.addAll(kageFiles());
    }
    var receipt = new Receipt(build.image(), words);
    if (receipt.holds(inputs)) {
      return true;
    }
    Files.write(
        directory.resolve(OBJECT_LIST), objects.stream().map(ManagedBuild::quoted).toList());
    Instant start = Instant.now();
    if (!runner.run(words) || !shell(build.postBuild())) {
      return false;
    }
    receipt.write(inputs, start);
    return true;
  }

  /** On Windows, only the IDE can count on sh, which it brings along. */
  private static String withoutShell(String argument) {
    return Toolbox.WINDOWS && argument.endsWith("/kage-link")
        ? argument.replace('/', '\\') + "-windows.cmd"
        : argument;
  }

  /** A new plan, hardener or scanner may change the image, or the verdict on it. */
  private List<Path> kageFiles() throws IOException {
    try (Stream<Path> files = Files.walk(build.link().script().getParent())) {
      return files
          .filter(file -> Files.isRegularFile(file) && !file.toString().endsWith(".pyc"))
          .sorted()
          .toList();
    }
  }

  private boolean shell(String step) throws IOException {
    return step.isBlank() || runner.run(toolbox.shell(step));
  }

  private String driver(boolean cpp) {
    return cpp ? toolbox.besideGcc("g++") : gcc.toString();
  }

  /**
   * Paths reach the image through {@code __FILE__}, which must not depend on the project's place.
   */
  private String relative(Path file) {
    boolean sameDrive = file.getRoot().equals(directory.getRoot());
    return (sameDrive ? directory.relativize(file) : file)
        .toString()
        .replace(File.separatorChar, '/');
  }

  private static String quoted(String object) {
    return "\"./" + object.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
  }
}
