package dev.kage.ide.ui.commands;

import dev.kage.ide.core.KageProject;
import dev.kage.ide.ui.Selections;
import dev.kage.ide.ui.Ui;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.resources.IResource;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.ide.IDE;

/** A command on the selected project, whose editors are saved first since Kage reads the disk. */
abstract class ProjectHandler extends AbstractHandler {
  abstract void run(KageProject kage);

  @Override
  public Object execute(ExecutionEvent event) {
    Selections.of(HandlerUtil.getActiveWorkbenchWindow(event).getActivePage())
        .ifPresentOrElse(
            kage -> {
              if (IDE.saveAllEditors(new IResource[] {kage.project()}, true)) {
                run(kage);
              }
            },
            () ->
                MessageDialog.openInformation(
                    Ui.shell(),
                    "Kage",
                    "No project is selected. Select one in the Project Explorer."));
    return null;
  }
}
