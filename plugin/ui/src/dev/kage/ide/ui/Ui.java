package dev.kage.ide.ui;

import dev.kage.ide.core.Work;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.operation.IRunnableContext;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.ResourceLocator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.PlatformUI;

/** How work and the user interface take turns, and what the dialogs share. */
public final class Ui {
  private static final int PARAGRAPH_WIDTH = 400;

  private Ui() {}

  /** Starts a job that the user has asked for. A failure opens a dialog. */
  public static void start(String name, Work work) {
    Work.job(
            name,
            monitor -> {
              IStatus status = work.outcome(monitor);
              if (status.matches(IStatus.ERROR)) {
                later(() -> MessageDialog.openError(shell(), name, literal(status.getMessage())));
              }
            })
        .schedule();
  }

  /** Runs work while a dialog waits for it, with progress and a button to cancel. */
  public static IStatus await(IRunnableContext context, Work work) {
    var status = new AtomicReference<>(Status.CANCEL_STATUS);
    try {
      context.run(true, true, monitor -> status.set(work.outcome(monitor)));
    } catch (InvocationTargetException e) {
      return Status.error(String.valueOf(e.getCause()), e);
    } catch (InterruptedException cancelled) {
      return Status.CANCEL_STATUS;
    }
    return status.get();
  }

  public static void later(Runnable action) {
    if (PlatformUI.isWorkbenchRunning()) {
      PlatformUI.getWorkbench().getDisplay().asyncExec(action);
    }
  }

  public static Shell shell() {
    return PlatformUI.getWorkbench().getModalDialogShellProvider().getShell();
  }

  public static ImageDescriptor icon(String name) {
    return ResourceLocator.imageDescriptorFromBundle(Ui.class, "icons/" + name).orElseThrow();
  }

  /** Wrapped text across a grid. An ampersand in it is no mnemonic. */
  public static Label paragraph(Composite parent, int columns, String text) {
    var label = new Label(parent, SWT.WRAP);
    label.setText(literal(text));
    GridDataFactory.fillDefaults()
        .span(columns, 1)
        .grab(true, false)
        .hint(PARAGRAPH_WIDTH, SWT.DEFAULT)
        .applyTo(label);
    return label;
  }

  public static String literal(String text) {
    return text.replace("&", "&&");
  }
}
