package dev.kage.cli;

import dev.kage.generator.change.Changes;
import dev.kage.generator.project.Compiler;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "enable",
    description = "Generate Kage/ and add the protected build configurations.")
final class EnableCommand extends ProjectCommand {
  @Option(names = "--compiler", paramLabel = "clang|gcc", description = "Default: clang, if found.")
  Optional<Compiler> compiler = Optional.empty();

  @Override
  public Integer call() throws IOException {
    Changes changes = kage.workflow.enable(project, compiler);
    kage.out.println(changes.files().isEmpty() ? "Kage is already enabled." : "Kage is enabled.");
    return Kage.DONE;
  }
}
