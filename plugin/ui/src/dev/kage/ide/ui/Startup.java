package dev.kage.ide.ui;

import dev.kage.ide.core.Watcher;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWindowListener;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;

/** A separate CubeMX writes behind the workspace's back, so look whenever the user comes back. */
public final class Startup implements IStartup, IWindowListener {
  @Override
  public void earlyStartup() {
    PlatformUI.getWorkbench().addWindowListener(this);
    Watcher.checkAll();
  }

  @Override
  public void windowActivated(IWorkbenchWindow window) {
    Watcher.checkAll();
  }

  @Override
  public void windowDeactivated(IWorkbenchWindow window) {}

  @Override
  public void windowOpened(IWorkbenchWindow window) {}

  @Override
  public void windowClosed(IWorkbenchWindow window) {}
}
