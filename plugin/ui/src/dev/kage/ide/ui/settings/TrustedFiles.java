package dev.kage.ide.ui.settings;

import dev.kage.generator.flavour.KageFolder;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.ui.Ui;
import java.io.IOException;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.List;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;

/** The split of a project's sources into trusted and untrusted. */
final class TrustedFiles {
  private final java.util.List<String> sources;
  private final Group group;
  private final List trusted;

  TrustedFiles(Composite page, KageProject kage) throws IOException {
    sources = kage.ownSources();
    long kages =
        kage.trusted().stream().filter(name -> name.startsWith(KageFolder.MIDDLEWARE)).count();
    group = new Group(page, SWT.NONE);
    group.setText("Trusted files");
    GridLayoutFactory.swtDefaults().numColumns(2).applyTo(group);
    GridDataFactory.fillDefaults().span(3, 1).grab(true, true).applyTo(group);
    Ui.paragraph(
        group,
        2,
        "Kage trusts %d sources of its own, and those that you list here. All other code is hardened. A bug in a trusted file can undo every guarantee."
            .formatted(kages));
    trusted = new List(group, SWT.BORDER | SWT.MULTI | SWT.V_SCROLL);
    GridDataFactory.fillDefaults()
        .span(1, 2)
        .grab(true, true)
        .hint(SWT.DEFAULT, 70)
        .applyTo(trusted);
    button("&Trust...", this::add);
    button("&Remove", () -> trusted.remove(trusted.getSelectionIndices()));
  }

  Field field() {
    return new Field(group, () -> String.join(",", trusted.getItems()), this::show);
  }

  private void show(String setting) {
    trusted.setItems(
        Stream.of(setting.split(","))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .toArray(String[]::new));
  }

  private void button(String label, Runnable action) {
    var button = new Button(group, SWT.PUSH);
    button.setText(label);
    button.addListener(SWT.Selection, event -> action.run());
    GridDataFactory.fillDefaults().align(SWT.FILL, SWT.TOP).applyTo(button);
  }

  private void add() {
    var dialog = new ElementListSelectionDialog(group.getShell(), new LabelProvider());
    dialog.setTitle("Trust Files");
    dialog.setMessage("Untrusted sources (* stands for any text):");
    dialog.setMultipleSelection(true);
    dialog.setHelpAvailable(false);
    dialog.setFilter("*");
    dialog.setElements(sources.stream().filter(name -> trusted.indexOf(name) < 0).toArray());
    if (dialog.open() == Window.OK) {
      Stream.of(dialog.getResult()).forEach(name -> trusted.add((String) name));
    }
  }
}
