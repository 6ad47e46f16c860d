package dev.kage.cli;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A verb of the command line, which returns the exit status. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand Kage kage;
  @Spec CommandSpec spec;

  void require(boolean condition, String rule) {
    if (!condition) {
      throw new ParameterException(spec.commandLine(), rule);
    }
  }

  void requireOneOf(String option, String value, List<String> choices) {
    require(
        choices.contains(value),
        option + " is one of " + String.join(", ", choices) + ", not '" + value + "'");
  }
}
