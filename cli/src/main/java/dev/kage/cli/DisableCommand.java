package dev.kage.cli;

import dev.kage.generator.change.Changes;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "disable", description = "Undo enable, keeping your later edits.")
final class DisableCommand extends ProjectCommand {
  @Override
  public Integer call() throws IOException {
    Changes changes = kage.workflow.disable(project);
    kage.out.println(changes.files().isEmpty() ? "Kage was not enabled." : "Kage is disabled.");
    return Kage.DONE;
  }
}
