package dev.kage.ide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.ide.core.Installation;
import dev.kage.ide.core.findings.SetupMarkers;
import dev.kage.ide.core.launch.Launches;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.widgets.TabFolder;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** The wizard, the menu's commands and the pages, on a project of their own. */
class DialogsTest {
  private static final Sample METER = Sample.named("Zähler 2");
  private static final String SETTINGS = "Kage/kage.properties";
  private static Map<String, Long> stock;

  @Test
  @Order(1)
  void theWizardMakesAProject() throws Exception {
    Ide.post(
        () -> {
          var wizard =
              PlatformUI.getWorkbench()
                  .getNewWizardRegistry()
                  .findWizard("dev.kage.ide.newProject")
                  .createWizard();
          wizard.init(PlatformUI.getWorkbench(), StructuredSelection.EMPTY);
          new WizardDialog(Window.main().shell(), wizard).open();
        });
    Window wizard = Window.titled("New Kage Project");
    wizard.type("Project name:", "a;b");
    wizard.click("Finish");
    wizard.awaitText("can't be a project's name");
    wizard.type("Project name:", METER.project().getName());
    wizard.screenshot("wizard");
    wizard.click("Enable Kage");
    wizard.finish("Finish");

    assertEquals(List.of("Debug", "Release"), METER.configurations());
    stock = METER.files();
  }

  @Test
  @Order(2)
  void enablingShowsItsChangesAndCostFirst() throws Exception {
    METER.choose("Enable Kage...");
    Window preview = Window.titled("Enable Kage");

    for (String part :
        List.of(".cproject|changed", "Kage/tools/|added", "bytes more RAM", "MPU regions")) {
      assertTrue(preview.text().contains(part), part);
    }
    assertEquals(stock, METER.files());
    preview.screenshot("enable");
    TabFolder tabs = preview.all(TabFolder.class).get(0);
    Ide.act(() -> tabs.setSelection(1));
    preview.screenshot("enable-plan");
    preview.click("Compile with the project's GCC");
    preview.finish("Enable");
    assertEquals("Kage-Debug", METER.active());
    assertTrue(METER.read(SETTINGS).contains("\ncompiler=gcc"));
  }

  @Test
  @Order(3)
  void theSettingsPageKeepsOnlyWhatKageAccepts() throws Exception {
    String before = METER.read(SETTINGS);
    Window page = properties(METER);
    page.type("Stack budget:", "9000000");
    page.click("Apply and Close");
    Window refusal = Window.titled("Kage's Settings Were Not Saved");
    refusal.screenshot("refusal");
    refusal.finish("OK");
    assertEquals(before, METER.read(SETTINGS));

    page.type("Stack budget:", "4096");
    page.click("Trust...");
    Window files = Window.titled("Trust Files");
    files.type("Untrusted sources (* stands for any text):", "*syscalls");
    Ide.await(
        "the filter",
        () -> files.text().contains("\nCore/Src/syscalls.c") && !files.text().contains("main.c"));
    files.screenshot("trust-files");
    files.finish("OK");
    page.screenshot("properties");
    page.finish("Apply and Close");
    assertTrue(METER.read("Kage/plan.json").contains("\"stackBudget\": 4096"));
    assertTrue(METER.kage().trusted().contains("Core/Src/syscalls.c"));

    Sample.reveal(METER.project().getFile("Core/Src/syscalls.c"));
    Window.main().awaitText("syscalls.c [trusted]");
    assertFalse(Window.main().text().contains("main.c [trusted]"));
    Window.main().screenshot("trusted");
  }

  @Test
  @Order(4)
  void aRefusalOfAHandEditIsAMarkerUntilMended() throws Exception {
    METER.replace(SETTINGS, "stackBudget=4096", "stackBudget=much");
    Ide.settle();
    assertTrue(METER.messages(SetupMarkers.TYPE).toString().contains("Give a whole number"));

    METER.replace(SETTINGS, "stackBudget=much", "stackBudget=2048");
    Ide.settle();
    assertEquals(List.of(), METER.messages(SetupMarkers.TYPE));
    assertTrue(METER.read("Kage/plan.json").contains("\"stackBudget\": 2048"));
  }

  @Test
  @Order(5)
  void theToolsPageExaminesAndChoosesTools() throws Exception {
    Ide.post(
        () ->
            PreferencesUtil.createPreferenceDialogOn(
                    Window.main().shell(), "dev.kage.ide.preferences", null, null)
                .open());
    Window page = Window.titled("Preferences");
    page.awaitText("clang version");
    page.type("qemu", "/nowhere/qemu");
    page.type("python", "/usr/bin/python3");
    page.click("Apply");
    page.awaitText("There is no program at this path");
    page.screenshot("preferences");
    Ide.settle();
    assertTrue(METER.read("Kage/local.properties").contains("python=/usr/bin/python3"));
    page.click("Restore Defaults");
    page.finish("Apply and Close");
  }

  @Test
  @Order(6)
  void theQemuLaunchHasAPage() throws Exception {
    ILaunchConfiguration launch = new Launches(METER.kage()).made().get(0);
    Ide.post(
        () ->
            DebugUITools.openLaunchConfigurationDialogOnGroup(
                Window.main().shell(),
                new StructuredSelection(launch),
                IDebugUIConstants.ID_DEBUG_LAUNCH_GROUP));
    Window dialog = Window.titled("Debug Configurations");
    dialog.awaitText("Run the project's active Kage configuration");
    dialog.screenshot("launch");
    dialog.finish("Close");
  }

  @Test
  @Order(7)
  void disablingLeavesOnlyTheUsersSettings() throws Exception {
    METER.choose("Disable Kage...");
    Window preview = Window.titled("Disable Kage");
    preview.screenshot("disable");
    preview.finish("Disable");

    Map<String, Long> left = METER.files();
    assertTrue(left.keySet().remove(SETTINGS));
    // CDT saves this file in a layout of its own when the active configuration changes.
    left.put(".cproject", stock.get(".cproject"));
    assertEquals(stock, left);
    assertFalse(METER.read(".cproject").contains("Kage"));
    assertEquals(List.of("Debug", "Release"), METER.configurations());
    assertEquals("Debug", METER.active());
  }

  @Test
  @Order(8)
  void withoutClangKageHardensGccAndSaysSo() throws Exception {
    Files.delete(METER.path(SETTINGS));
    var preferences = InstanceScope.INSTANCE.getNode(Installation.ID);
    preferences.put("clang", "/nowhere/clang");
    try {
      METER.choose("Enable Kage...");
      Window preview = Window.titled("Enable Kage");
      preview.awaitText("No clang was found");
      preview.screenshot("enable-gcc");
      preview.finish("Enable");
    } finally {
      preferences.remove("clang");
    }

    assertTrue(METER.read(SETTINGS).contains("\ncompiler=gcc"));
    assertEquals(List.of(SetupMarkers.NO_CLANG), METER.messages(SetupMarkers.TYPE));
  }

  private static Window properties(Sample sample) throws Exception {
    Ide.post(
        () ->
            PreferencesUtil.createPropertyDialogOn(
                    Window.main().shell(), sample.project(), "dev.kage.ide.properties", null, null)
                .open());
    return Window.titled("Properties for");
  }
}
