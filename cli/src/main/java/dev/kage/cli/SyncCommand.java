package dev.kage.cli;

import dev.kage.generator.change.Changes;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "sync", description = "Update Kage's files after a change to the project.")
final class SyncCommand extends ProjectCommand {
  @Option(names = "--before-build", description = "Fail if the running build must start again.")
  boolean beforeBuild;

  @Override
  public Integer call() throws IOException {
    Changes changes = kage.workflow.sync(project);
    return beforeBuild && changes.buildFilesChange()
        ? kage.fail("The project has changed, and Kage's configurations with it. Build again.")
        : Kage.DONE;
  }
}
