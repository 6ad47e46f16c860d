package dev.kage.ide.ui.commands;

import dev.kage.generator.change.Changes;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Protection;
import dev.kage.ide.ui.Ui;
import org.eclipse.jface.window.Window;

/** Disable Kage, once the user has seen what goes. */
public final class DisableHandler extends ProjectHandler {
  private static final String EFFECT =
      "Builds will no longer be protected. The Kage configurations and launches go, and your own"
          + " edits stay.";

  @Override
  void run(KageProject kage) {
    var protection = new Protection(kage);
    Ui.start(
        "Disabling Kage",
        monitor -> {
          Changes changes = protection.previewDisabling();
          Ui.later(
              () -> {
                if (new ChangesDialog("Disable", kage.name(), EFFECT, changes).open()
                    == Window.OK) {
                  Ui.start("Disabling Kage", protection::disable);
                }
              });
        });
  }
}
