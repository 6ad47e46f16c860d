package dev.kage.cli;

import dev.kage.generator.project.Compiler;
import dev.kage.workflow.build.BuildOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "build",
    description = "Build a configuration, stock or protected, without the IDE.")
final class BuildCommand extends ProjectCommand {
  @Option(names = "--config", paramLabel = "NAME", description = "Default: Kage-Debug, if enabled.")
  Optional<String> configuration = Optional.empty();

  @Option(names = "--compiler", paramLabel = "clang|gcc", description = "For this build only.")
  Optional<Compiler> compiler = Optional.empty();

  @Option(names = "-O", paramLabel = "LEVEL", description = "Optimisation, for this build only.")
  Optional<String> level = Optional.empty();

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Default: one for each core.")
  int jobs = Runtime.getRuntime().availableProcessors();

  @Option(
      names = {"-v", "--verbose"},
      description = "Print each command.")
  boolean verbose;

  @Override
  public Integer call() throws IOException {
    require(jobs > 0, "--jobs is at least 1");
    level.ifPresent(l -> requireOneOf("-O", l, List.of("0", "1", "2", "3", "g", "s", "z", "fast")));
    var options = new BuildOptions(compiler, level, jobs, verbose);
    Optional<Path> image = kage.workflow.build(project, configuration, options);
    if (image.isEmpty()) {
      return kage.fail("The build failed. Its messages are above.");
    }
    kage.out.println("Built " + image.get());
    return Kage.DONE;
  }
}
