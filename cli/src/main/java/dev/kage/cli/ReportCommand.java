package dev.kage.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "report", description = "Write one HTML page about a protected image, beside it.")
final class ReportCommand extends ProjectCommand {
  @Option(names = "--config", paramLabel = "NAME", description = "Default: Kage-Debug.")
  Optional<String> configuration = Optional.empty();

  @Override
  public Integer call() throws IOException {
    String page = kage.workflow.report(project, configuration).html();
    Path file = kage.workflow.image(project, configuration).resolveSibling("kage-report.html");
    Files.writeString(file, page);
    kage.out.println("Wrote " + file);
    return Kage.DONE;
  }
}
