package dev.kage.ide.ui.launch;

import dev.kage.ide.core.Installation;
import dev.kage.ide.ui.Ui;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.debug.core.IStatusHandler;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.statushandlers.StatusManager;

/** Takes the user to the line of a violation, and says what happened there. */
public final class ViolationPrompt implements IStatusHandler {
  private static final String NEXT =
      "\n\n"
          + "No task will run again. The Debug view has the calls that led here, and the Violations"
          + " page of Kage's manual has the usual causes.";

  @Override
  public Object handleStatus(IStatus status, Object source) {
    var marker = (IMarker) source;
    String message = marker.getAttribute(IMarker.MESSAGE, "");
    Ui.later(
        () -> {
          if (marker.getResource() instanceof IFile) {
            reveal(marker);
          }
          MessageDialog.openError(
              Ui.shell(), "Kage Stopped the Firmware", Ui.literal(message) + NEXT);
        });
    return null;
  }

  private static void reveal(IMarker marker) {
    IWorkbench workbench = PlatformUI.getWorkbench();
    IWorkbenchWindow active = workbench.getActiveWorkbenchWindow();
    try {
      IDE.openEditor(
          (active != null ? active : workbench.getWorkbenchWindows()[0]).getActivePage(), marker);
    } catch (PartInitException e) {
      StatusManager.getManager().handle(e, Installation.ID);
    }
  }
}
