package dev.kage.ide.ui.commands;

import dev.kage.generator.Generator;
import dev.kage.generator.change.Changes;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.project.Compiler;
import dev.kage.ide.core.Installation;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Protection;
import dev.kage.ide.core.Work;
import dev.kage.ide.ui.Ui;
import dev.kage.workflow.Workflow;
import dev.kage.workflow.tools.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.jface.window.Window;

/** Enable Kage: works out the changes and their cost, shows them, and then makes them. */
public final class EnableHandler extends ProjectHandler {
  @Override
  void run(KageProject kage) {
    Ui.start(
        "Planning Kage for " + kage.name(),
        monitor -> {
          EnableDialog.Preview preview = Work.interruptibly(monitor, () -> preview(kage.folder()));
          Ui.later(() -> confirm(kage, preview));
        });
  }

  private static EnableDialog.Preview preview(Path folder) throws IOException {
    Workflow workflow = Installation.workflow();
    Changes changes = workflow.generator(folder).enable(folder, Optional.empty());
    Plan plan = workflow.plan(folder);
    Optional<Path> clang = workflow.toolbox().forProject(folder).find(Tool.CLANG);
    Compiler compiler =
        Generator.compiler(folder).orElse(clang.isPresent() ? Compiler.CLANG : Compiler.GCC);
    return new EnableDialog.Preview(changes, plan, clang, compiler);
  }

  private static void confirm(KageProject kage, EnableDialog.Preview preview) {
    var dialog = new EnableDialog(kage.name(), preview);
    if (dialog.open() == Window.OK) {
      Optional<Compiler> compiler = Optional.of(dialog.compiler());
      Ui.start("Enabling Kage", monitor -> new Protection(kage).enable(compiler, monitor));
    }
  }
}
