package dev.kage.cli;

import dev.kage.workflow.create.NewProject;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "new", description = "Write a ready CubeIDE project, with Kage not yet enabled.")
final class NewCommand extends ProjectCommand {
  @Option(names = "--board", paramLabel = "BOARD", description = NewProject.BOARD)
  String board = NewProject.BOARD;

  @Option(names = "--freertos", paramLabel = "VERSION", description = "11.2.0 or 10.1.1.")
  Optional<String> kernel = Optional.empty();

  @Override
  public Integer call() throws IOException {
    requireOneOf("--board", board, List.of(NewProject.BOARD));
    kernel.ifPresent(version -> requireOneOf("--freertos", version, NewProject.KERNELS));
    String origin = kage.workflow.create(project, kernel);
    kage.out.println("Created " + project + " from " + origin + ".");
    kage.out.println("Its application is Core/Src/app.c. Next: kage enable, kage build, kage run.");
    return Kage.DONE;
  }
}
