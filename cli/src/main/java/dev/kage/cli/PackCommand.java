package dev.kage.cli;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "pack", description = "Write the pack that adds Kage FreeRTOS to CubeMX.")
final class PackCommand extends Subcommand {
  @Parameters(paramLabel = "FOLDER", description = "Where to write it.")
  Path folder;

  @Override
  public Integer call() throws IOException {
    kage.out.println("Wrote " + kage.workflow.pack(folder));
    return Kage.DONE;
  }
}
