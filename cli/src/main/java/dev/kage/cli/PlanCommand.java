package dev.kage.cli;

import dev.kage.generator.plan.Plan;
import dev.kage.generator.render.Renderer;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "plan", description = "Print the memory plan and its RAM cost. Changes nothing.")
final class PlanCommand extends ProjectCommand {
  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  String format = "text";

  @Override
  public Integer call() throws IOException {
    requireOneOf("--format", format, List.of("text", "json"));
    Plan plan = kage.workflow.plan(project);
    kage.out.print(
        format.equals("json") ? Renderer.files(plan).get("plan.json") : Renderer.summary(plan));
    return Kage.DONE;
  }
}
