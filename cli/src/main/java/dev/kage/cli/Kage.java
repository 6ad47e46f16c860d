package dev.kage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.workflow.Failures;
import dev.kage.workflow.Workflow;
import dev.kage.workflow.tools.Toolbox;
import java.io.PrintStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code kage} command. Its status is 0 if done, 1 if refused or failed, 2 for wrong usage. */
@Command(
    name = "kage",
    description = "Stops control-flow hijacking in STM32 FreeRTOS firmware.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Kage.Version.class,
    subcommands = {
      NewCommand.class,
      PlanCommand.class,
      EnableCommand.class,
      DisableCommand.class,
      SyncCommand.class,
      BuildCommand.class,
      RunCommand.class,
      ScanCommand.class,
      ReportCommand.class,
      PackCommand.class,
      DoctorCommand.class
    })
public final class Kage {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int USAGE = 2;

  final PrintStream out = new PrintStream(System.out, true, UTF_8);
  final PrintStream err = new PrintStream(System.err, true, UTF_8);
  final Workflow workflow = new Workflow(Toolbox.ofLauncher(), out, err);

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"kage " + Kage.class.getPackage().getImplementationVersion()};
    }
  }

  public static void main(String[] arguments) {
    var kage = new Kage();
    System.exit(
        new CommandLine(kage)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((wrong, words) -> kage.explain(wrong))
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> kage.fail(Failures.describe(failure)))
            .execute(arguments));
  }

  int fail(String message) {
    err.println("kage: error: " + message);
    return FAILED;
  }

  private int explain(ParameterException wrong) {
    fail(wrong.getMessage());
    err.print(wrong.getCommandLine().getUsageMessage());
    return USAGE;
  }
}
