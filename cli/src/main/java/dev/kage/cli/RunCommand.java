package dev.kage.cli;

import dev.kage.workflow.run.Outcome;
import dev.kage.workflow.run.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Run the built image in QEMU, with its console on this terminal.")
final class RunCommand extends Subcommand {
  private static final int VIOLATION = 70;
  private static final int TIMED_OUT = 124;

  @Parameters(paramLabel = "DIR|ELF", description = "The project's folder, or an image.")
  Path target;

  @Option(names = "--config", paramLabel = "NAME", description = "Default: Kage-Debug, if enabled.")
  Optional<String> configuration = Optional.empty();

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "Default: no limit.")
  Optional<Integer> seconds = Optional.empty();

  @Option(names = "--gdb", paramLabel = "PORT", description = "Wait for GDB here; 0 picks a port.")
  Optional<Integer> port = Optional.empty();

  @Override
  public Integer call() throws IOException {
    require(seconds.orElse(1) > 0, "--timeout is at least 1");
    require(port.orElse(0) >>> 16 == 0, "--gdb is from 0 to 65535");
    boolean isImage = Files.isRegularFile(target);
    Path project = isImage ? Path.of(".") : target;
    Path image = isImage ? target : kage.workflow.image(project, configuration);
    var options =
        new RunOptions(
            seconds.map(Duration::ofSeconds),
            port,
            address -> kage.err.println("kage: waiting for GDB on " + address));
    Outcome outcome = kage.workflow.run(project, image, System.in, options);
    if (outcome instanceof Outcome.Exited exited) {
      return exited.status();
    }
    if (outcome instanceof Outcome.Stopped stopped) {
      kage.err.println("kage: violation: " + stopped.description());
      return VIOLATION;
    }
    if (outcome instanceof Outcome.LockedUp) {
      return kage.fail("The processor locked up: it faulted while handling a fault.");
    }
    seconds.ifPresent(limit -> kage.fail("The program was still running after " + limit + " s."));
    return TIMED_OUT;
  }
}
