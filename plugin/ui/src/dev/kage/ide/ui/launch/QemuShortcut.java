package dev.kage.ide.ui.launch;

import dev.kage.ide.core.launch.Launches;
import dev.kage.ide.ui.Ui;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.DebugUITools;

/** Kage Firmware in QEMU. */
public final class QemuShortcut extends Shortcut {
  @Override
  void launch(Launches launches, String mode) {
    Ui.start(
        "Preparing the launch",
        monitor -> {
          ILaunchConfiguration launch = launches.forQemu();
          Ui.later(() -> DebugUITools.launch(launch, mode));
        });
  }
}
