package dev.kage.ide.ui.commands;

import dev.kage.ide.core.Installation;
import dev.kage.ide.ui.Ui;
import java.nio.file.Path;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.widgets.DirectoryDialog;

/** Saves the CubeMX pack. The user picks only a folder, since CubeMX reads the file's name. */
public final class SavePackHandler extends AbstractHandler {
  private static final String TITLE = "Save Pack for CubeMX";
  private static final String NEXT =
      "Saved %s.%n%nIn CubeMX, choose Help > Manage embedded software packages > From Local, and"
          + " open that file. Then tick Kage FreeRTOS among the project's software packs.";

  @Override
  public Object execute(ExecutionEvent event) {
    var dialog = new DirectoryDialog(Ui.shell());
    dialog.setText(TITLE);
    String chosen = dialog.open();
    if (chosen != null) {
      Path folder = Path.of(chosen);
      Ui.start(
          TITLE,
          monitor -> {
            String next = NEXT.formatted(Installation.workflow().pack(folder));
            Ui.later(() -> MessageDialog.openInformation(Ui.shell(), TITLE, Ui.literal(next)));
          });
    }
    return null;
  }
}
