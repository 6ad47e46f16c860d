package dev.kage.ide.ui.launch;

import dev.kage.ide.core.launch.Launches;
import dev.kage.ide.ui.Selections;
import org.eclipse.debug.ui.ILaunchShortcut;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.ui.IEditorPart;

/** An entry of the Run As and Debug As menus. */
abstract class Shortcut implements ILaunchShortcut {
  abstract void launch(Launches launches, String mode);

  @Override
  public void launch(ISelection selection, String mode) {
    Selections.of(selection).ifPresent(kage -> launch(new Launches(kage), mode));
  }

  @Override
  public void launch(IEditorPart editor, String mode) {
    Selections.of(editor).ifPresent(kage -> launch(new Launches(kage), mode));
  }
}
