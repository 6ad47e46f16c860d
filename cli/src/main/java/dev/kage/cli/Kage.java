package dev.kage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.workflow.Failures;
import dev.kage.workflow.Workflow;
import dev.kage.workflow.tools.Toolbox;
import java.io.PrintStream;
import java.util.List;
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
    versionProvider = Kage.Version.class)
public final class Kage {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int USAGE = 2;

  private static final List<Class<?>> VERBS =
      List.of(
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
          DoctorCommand.class);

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
    // Picocli would load these types' converters at each start.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time|net|math)\\..*");
    var kage = new Kage();
    var parser = new CommandLine(kage);
    verbs(arguments).forEach(parser::addSubcommand);
    System.exit(
        parser
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((wrong, words) -> kage.explain(wrong))
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> kage.fail(Failures.describe(failure)))
            .execute(arguments));
  }

  /** Picocli takes a tenth of a second to study every verb, so it gets only the one named. */
  private static List<Class<?>> verbs(String[] arguments) {
    for (Class<?> verb : VERBS) {
      if (arguments.length > 0 && verb.getAnnotation(Command.class).name().equals(arguments[0])) {
        return List.of(verb);
      }
    }
    return VERBS;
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
