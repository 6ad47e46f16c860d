package dev.kage.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "scan", description = "Verify a protected image.")
final class ScanCommand extends Subcommand {
  @Parameters(paramLabel = "ELF", description = "The image.")
  Path image;

  @Option(names = "--format", paramLabel = "text|json|sarif", description = "Default: text.")
  String format = "text";

  @Override
  public Integer call() throws IOException {
    requireOneOf("--format", format, List.of("text", "json", "sarif"));
    return kage.workflow.scan(image, format) ? Kage.DONE : Kage.FAILED;
  }
}
