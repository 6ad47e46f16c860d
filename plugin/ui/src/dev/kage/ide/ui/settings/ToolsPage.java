package dev.kage.ide.ui.settings;

import dev.kage.ide.core.Installation;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Protection;
import dev.kage.ide.core.Work;
import dev.kage.ide.ui.Ui;
import dev.kage.workflow.tools.Finding;
import dev.kage.workflow.tools.Tool;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.preference.PreferencePage;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.preferences.ScopedPreferenceStore;

/** What {@code kage doctor} says, with a place to name each tool. */
public final class ToolsPage extends PreferencePage implements IWorkbenchPreferencePage {
  private record Row(Text path, Label sign, Label state) {}

  private final Map<Tool, Row> rows = new EnumMap<>(Tool.class);

  @Override
  public void init(IWorkbench workbench) {
    setPreferenceStore(new ScopedPreferenceStore(InstanceScope.INSTANCE, Installation.ID));
    setDescription(
        "Where you name no program, Kage searches the IDE and the PATH, and shows what it finds in"
            + " grey.");
  }

  @Override
  protected Control createContents(Composite parent) {
    var page = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(4).spacing(5, 2).applyTo(page);
    for (Tool tool : Tool.values()) {
      rows.put(tool, row(page, tool));
    }
    examine();
    return page;
  }

  private Row row(Composite page, Tool tool) {
    var sign = new Label(page, SWT.NONE);
    GridDataFactory.swtDefaults().hint(16, 16).applyTo(sign);
    var name = new Label(page, SWT.NONE);
    name.setText(tool.toString());
    name.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
    var path = new Text(page, SWT.BORDER);

    path.setText(getPreferenceStore().getString(tool.toString()));
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(560, SWT.DEFAULT)
        .applyTo(path);
    var browse = new Button(page, SWT.PUSH);
    browse.setText("Browse...");
    browse.addListener(
        SWT.Selection,
        event ->
            Stream.ofNullable(new FileDialog(getShell(), SWT.OPEN).open()).forEach(path::setText));
    GridDataFactory.swtDefaults().span(2, 1).applyTo(new Label(page, SWT.NONE));
    // The dialog takes its size now, so this has as many lines as a long remedy will.
    return new Row(path, sign, Ui.paragraph(page, 2, words(tool, "Examining...\n")));
  }

  private static String words(Tool tool, String state) {
    return "It " + tool.purpose + ".\n" + state;
  }

  private void examine() {
    Ui.start(
        "Examining Kage's tools",
        monitor -> {
          List<Finding> findings =
              Work.interruptibly(monitor, Installation.workflow()::examineTools);
          for (Finding finding : findings) {
            Optional<Path> program = Installation.toolbox().find(finding.tool());
            Ui.later(() -> show(finding, program));
          }
        });
  }

  private void show(Finding finding, Optional<Path> program) {
    Row row = rows.get(finding.tool());
    if (!row.state().isDisposed()) {
      String missing =
          finding.essential() ? ISharedImages.IMG_OBJS_ERROR_TSK : ISharedImages.IMG_OBJS_WARN_TSK;
      row.sign()
          .setImage(
              finding.usable()
                  ? null
                  : PlatformUI.getWorkbench().getSharedImages().getImage(missing));
      String place = program.map(Path::toString).orElse("");
      String chosen = getPreferenceStore().getString(finding.tool().toString());
      String state =
          place.isEmpty() && !chosen.isEmpty()
              ? "There is no program at this path. Correct it, or leave it empty."
              : finding.detail().replace(" (" + place + ")", "");
      row.path().setMessage(chosen.isEmpty() ? place : "");
      row.path().setToolTipText(place);
      row.state().setText(Ui.literal(words(finding.tool(), state)));
      row.state().requestLayout();
    }
  }

  @Override
  protected void performDefaults() {
    rows.values().forEach(row -> row.path().setText(""));
    super.performDefaults();
  }

  @Override
  protected void performApply() {
    super.performApply();
    examine();
  }

  @Override
  public boolean performOk() {
    List<Tool> changed =
        rows.keySet().stream()
            .filter(tool -> !path(tool).equals(getPreferenceStore().getString(tool.toString())))
            .toList();
    changed.forEach(tool -> getPreferenceStore().setValue(tool.toString(), path(tool)));
    Ui.start(
        "Telling projects of Kage's tools",
        monitor -> {
          for (KageProject kage : KageProject.all()) {
            new Protection(kage).toolsChanged(changed);
          }
        });
    return true;
  }

  private String path(Tool tool) {
    return rows.get(tool).path().getText().strip();
  }
}
