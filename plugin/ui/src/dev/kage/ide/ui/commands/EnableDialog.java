package dev.kage.ide.ui.commands;

import dev.kage.generator.change.Changes;
import dev.kage.generator.plan.Plan;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.render.Renderer;
import dev.kage.ide.core.findings.SetupMarkers;
import dev.kage.ide.ui.Ui;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.TabFolder;
import org.eclipse.swt.widgets.TabItem;
import org.eclipse.swt.widgets.Text;

/** The preview of enabling: the files, the memory plan with its cost, and the compiler. */
final class EnableDialog extends ChangesDialog {
  record Preview(Changes changes, Plan plan, Optional<Path> clang, Compiler compiler) {}

  private final Preview preview;
  private Compiler compiler;

  EnableDialog(String project, Preview preview) {
    super(
        "Enable",
        project,
        "Each build configuration gets a protected copy, which takes %,d bytes more RAM. Your sources stay as they are."
            .formatted(preview.plan().cost().net()),
        preview.changes());
    this.preview = preview;
    compiler = preview.compiler();
  }

  Compiler compiler() {
    return compiler;
  }

  @Override
  void fill(Composite body) {
    var tabs = new TabFolder(body, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, true).hint(720, 320).applyTo(tabs);
    tab(tabs, "Changes", files(tabs));
    var plan = new Text(tabs, SWT.MULTI | SWT.READ_ONLY | SWT.V_SCROLL | SWT.H_SCROLL);
    plan.setFont(JFaceResources.getTextFont());
    plan.setText(Renderer.summary(preview.plan()));
    tab(tabs, "Memory plan and cost", plan);

    if (preview.clang().isPresent()) {
      choice(
          body,
          Compiler.CLANG,
          "Compile with c&lang (" + Ui.literal(preview.clang().get().getFileName() + ")"));
      choice(body, Compiler.GCC, "Compile with the project's &GCC");
    } else if (compiler == Compiler.GCC) {
      Ui.paragraph(body, 1, SetupMarkers.NO_CLANG);
    }
  }

  private static void tab(TabFolder tabs, String title, Control content) {
    var tab = new TabItem(tabs, SWT.NONE);
    tab.setText(title);
    tab.setControl(content);
  }

  private void choice(Composite body, Compiler choice, String label) {
    var button = new Button(body, SWT.RADIO);
    button.setText(label);
    button.setSelection(choice == compiler);
    button.addListener(
        SWT.Selection, event -> compiler = button.getSelection() ? choice : compiler);
  }
}
