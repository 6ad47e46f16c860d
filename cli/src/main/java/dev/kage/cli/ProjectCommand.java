package dev.kage.cli;

import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** A verb that acts on a project's folder. */
abstract class ProjectCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", description = "The project's folder.")
  Path project;
}
