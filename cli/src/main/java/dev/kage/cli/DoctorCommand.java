package dev.kage.cli;

import dev.kage.workflow.tools.Finding;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Say which tools were found, and how to get the others.")
final class DoctorCommand extends Subcommand {
  @Override
  public Integer call() throws IOException {
    List<Finding> findings = kage.workflow.examineTools();
    for (Finding finding : findings) {
      String state = finding.usable() ? "ok" : "missing";
      kage.out.printf("%-7s %-6s %s%n", state, finding.tool(), finding.tool().purpose);
      kage.out.printf("%14s %s%n", "", finding.detail());
    }
    boolean ready = findings.stream().allMatch(finding -> finding.usable() || !finding.essential());
    return ready ? Kage.DONE : Kage.FAILED;
  }
}
