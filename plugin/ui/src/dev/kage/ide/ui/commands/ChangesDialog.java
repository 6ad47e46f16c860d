package dev.kage.ide.ui.commands;

import dev.kage.generator.change.Changes;
import dev.kage.generator.change.FileChange;
import dev.kage.generator.project.ProjectFiles;
import dev.kage.ide.ui.Ui;
import dev.kage.ide.ui.view.Grid;
import java.nio.file.Files;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.TitleAreaDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Table;

/** Shows what an operation would do to a project's files, before it does it. */
class ChangesDialog extends TitleAreaDialog {
  private final String verb;
  private final String project;
  private final String effect;
  private final Changes changes;

  ChangesDialog(String verb, String project, String effect, Changes changes) {
    super(Ui.shell());
    this.verb = verb;
    this.project = project;
    this.effect = effect;
    this.changes = changes;
    setHelpAvailable(false);
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    getShell().setText(verb + " Kage");
    setTitle(Ui.literal(verb + " Kage in " + project));
    setMessage(effect);
    var area = (Composite) super.createDialogArea(parent);
    var body = new Composite(area, SWT.NONE);
    GridLayoutFactory.swtDefaults().margins(10, 10).applyTo(body);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(body);
    fill(body);
    changes.notes().forEach(note -> Ui.paragraph(body, 1, note));
    return area;
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    super.createButtonsForButtonBar(parent);
    getButton(IDialogConstants.OK_ID).setText(verb);
  }

  void fill(Composite body) {
    GridDataFactory.fillDefaults().grab(true, true).hint(SWT.DEFAULT, 260).applyTo(files(body));
  }

  /** Kage's tools and middleware are many files, and get one row each. */
  final Table files(Composite parent) {
    Map<String, String> rows = new TreeMap<>();
    for (FileChange change : changes.files()) {
      String name = ProjectFiles.relative(changes.project(), change.path());
      String row = name.replaceFirst("^(Kage/[^/]+/).*", "$1");
      boolean exists = Files.exists(changes.project().resolve(row));
      boolean removed = change instanceof FileChange.Delete && row.equals(name);
      rows.put(row, removed ? "removed" : exists ? "changed" : "added");
    }
    var grid = new Grid(parent, "File or folder", "Will be");
    rows.forEach(grid::row);
    return grid.packed();
  }
}
