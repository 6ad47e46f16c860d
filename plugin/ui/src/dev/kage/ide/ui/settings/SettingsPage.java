package dev.kage.ide.ui.settings;

import dev.kage.generator.settings.Setting;
import dev.kage.generator.settings.Settings;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Protection;
import dev.kage.ide.core.Work;
import dev.kage.ide.ui.Selections;
import dev.kage.ide.ui.Ui;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.eclipse.ui.dialogs.PropertyPage;

/** Kage/kage.properties as a form, with a row for each {@link Setting}. */
public final class SettingsPage extends PropertyPage {
  private final Map<Setting, Field> fields = new EnumMap<>(Setting.class);
  private final Map<Setting, String> saved = new EnumMap<>(Setting.class);
  private KageProject kage;

  public static void open(KageProject kage) {
    PreferencesUtil.createPropertyDialogOn(
            Ui.shell(), kage.project(), "dev.kage.ide.properties", null, null)
        .open();
  }

  @Override
  protected Control createContents(Composite parent) {
    kage = Selections.ofElement(getElement()).orElseThrow();
    var page = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).spacing(10, 5).applyTo(page);
    Work filling = monitor -> fill(page);
    IStatus status = filling.outcome(null);
    if (!status.isOK()) {
      Ui.paragraph(page, 3, status.getMessage());
    }
    return page;
  }

  private void fill(Composite page) throws IOException {
    Settings inIoc = kage.tick().orElse(Settings.NONE);
    Settings settings = kage.ownSettings().overriddenBy(inIoc);
    Ui.paragraph(page, 3, "Kage works out what you leave empty. A grey setting is made in CubeMX.");
    for (Setting setting : Setting.values()) {
      if (setting != Setting.TRUSTED_FILES) {
        fields.put(setting, row(page, setting));
      }
    }
    fields.put(Setting.TRUSTED_FILES, new TrustedFiles(page, kage).field());
    fields.forEach(
        (setting, field) -> {
          field.set(settings.values().getOrDefault(setting, ""));
          saved.put(setting, field.get());
          field.control().setEnabled(!inIoc.values().containsKey(setting));
        });
  }

  private static Field row(Composite page, Setting setting) {
    new Label(page, SWT.NONE).setText(setting.label() + ":");
    Field field;
    if (setting.form() == Setting.Form.CHOICE) {
      var combo = new Combo(page, SWT.READ_ONLY);
      combo.add("");
      setting.choices().forEach(combo::add);
      field = new Field(combo, combo::getText, combo::setText);
    } else {
      var text = new Text(page, SWT.BORDER);
      field = new Field(text, text::getText, text::setText);
    }
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .hint(150, SWT.DEFAULT)
        .applyTo(field.control());
    Label help = Ui.paragraph(page, 1, setting.description());
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(380, SWT.DEFAULT)
        .applyTo(help);
    return field;
  }

  @Override
  protected void performDefaults() {
    fields.values().stream().filter(f -> f.control().isEnabled()).forEach(field -> field.set(""));
    super.performDefaults();
  }

  @Override
  public boolean performOk() {
    Map<String, String> changed = new HashMap<>();
    fields.forEach(
        (setting, field) -> {
          if (!field.get().equals(saved.get(setting))) {
            changed.put(setting.key(), field.get());
          }
        });
    if (changed.isEmpty()) {
      return true;
    }
    IStatus status =
        Ui.await(
            PlatformUI.getWorkbench().getProgressService(),
            monitor -> new Protection(kage).configure(changed, monitor));
    if (status.isOK()) {
      fields.forEach((setting, field) -> saved.put(setting, field.get()));
    } else if (status.matches(IStatus.ERROR)) {
      MessageDialog.openError(
          getShell(), "Kage's Settings Were Not Saved", Ui.literal(status.getMessage()));
    }
    return status.isOK();
  }
}
