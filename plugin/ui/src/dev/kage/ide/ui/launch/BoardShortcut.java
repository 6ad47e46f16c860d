package dev.kage.ide.ui.launch;

import dev.kage.ide.core.launch.Launches;
import dev.kage.ide.ui.Ui;
import java.util.List;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugModelPresentation;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jface.window.Window;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;

/** Kage Firmware on the Board: through the user's own probe settings, or new ones to check. */
public final class BoardShortcut extends Shortcut {
  @Override
  void launch(Launches launches, String mode) {
    Ui.start(
        "Preparing the launch",
        monitor -> {
          List<ILaunchConfiguration> known = launches.forBoard();
          if (known.isEmpty()) {
            ILaunchConfiguration fresh = launches.newForStLink();
            Ui.later(
                () ->
                    DebugUITools.openLaunchConfigurationDialog(
                        Ui.shell(), fresh, IDebugUIConstants.ID_DEBUG_LAUNCH_GROUP, null));
          } else if (known.size() == 1) {
            Ui.later(() -> DebugUITools.launch(known.get(0), mode));
          } else {
            Ui.later(() -> choose(known, mode));
          }
        });
  }

  private static void choose(List<ILaunchConfiguration> launches, String mode) {
    IDebugModelPresentation labels = DebugUITools.newDebugModelPresentation();
    var dialog = new ElementListSelectionDialog(Ui.shell(), labels);
    dialog.setTitle("Kage Firmware on the Board");
    dialog.setMessage("Choose a launch:");
    dialog.setHelpAvailable(false);
    dialog.setElements(launches.toArray());
    if (dialog.open() == Window.OK) {
      DebugUITools.launch((ILaunchConfiguration) dialog.getFirstResult(), mode);
    }
    labels.dispose();
  }
}
