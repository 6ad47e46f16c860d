package dev.kage.ide.tests;

import static dev.kage.ide.tests.Sample.DOORLOCK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.kage.ide.core.Cdt;
import dev.kage.ide.core.launch.Launches;
import java.io.File;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.Platform;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.ILaunchShortcut;
import org.eclipse.jface.viewers.StructuredSelection;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Launches for a board, derived from each file in the folder that {@code kage.launches} names. */
class LaunchesTest {
  private static final String PROGRAM = "org.eclipse.cdt.launch.PROGRAM_NAME";
  private static final String CONFIGURATION = "org.eclipse.cdt.launch.PROJECT_BUILD_CONFIG_ID_ATTR";
  private static final String AUTOMATIC = "org.eclipse.cdt.launch.PROJECT_BUILD_CONFIG_AUTO_ATTR";
  private static final String LOAD_LIST = "com.st.stm32cube.ide.mcu.debug.launch.loadList";
  private static final String COMMANDS = "org.eclipse.cdt.debug.gdbjtag.core.runCommands";

  private final Launches launches = new Launches(DOORLOCK.kage());

  @TestFactory
  Stream<DynamicTest> derived() {
    File[] files = new File(System.getProperty("kage.launches")).listFiles();
    assertTrue(files.length > 0);
    return Stream.of(files)
        .map(file -> dynamicTest("derives " + file.getName(), () -> derive(file)));
  }

  private void derive(File source) throws Exception {
    String text = Files.readString(source.toPath());
    text =
        text.replace(
            text.replaceFirst("(?s).*PROJECT_ATTR\" value=\"([^\"]*).*", "$1"), "doorlock");
    IFile file = DOORLOCK.project().getFile(source.getName());
    Files.writeString(DOORLOCK.path(file.getName()), text);
    file.refreshLocal(0, null);
    Map<String, Object> own =
        DebugPlugin.getDefault().getLaunchManager().getLaunchConfiguration(file).getAttributes();
    try {
      ILaunchConfiguration launch = launches.forBoard().get(0);
      assertEquals(List.of(launch), launches.forBoard(), "a second request makes no second launch");
      Map<String, Object> made = new HashMap<>(launch.getAttributes());
      launch.delete();

      String stock = (String) own.get(PROGRAM);
      String configuration = "Kage-" + stock.split("[/\\\\]")[0];
      String image = configuration + "/doorlock.elf";
      assertEquals(image, made.get(PROGRAM));
      assertEquals(
          own.get(LOAD_LIST).toString().replace(stock.replace("\\", "\\\\"), image),
          made.get(LOAD_LIST));
      assertEquals(
          new Cdt(DOORLOCK.project()).idOf(configuration).orElseThrow(), made.get(CONFIGURATION));
      assertFalse((Boolean) made.get(AUTOMATIC));
      assertTrue(made.get(COMMANDS).toString().startsWith("source "));
      assertTrue(made.get(COMMANDS).toString().endsWith(own.get(COMMANDS).toString()));
      for (String key : own.keySet()) {
        if (!List.of(PROGRAM, LOAD_LIST, CONFIGURATION, AUTOMATIC, COMMANDS).contains(key)) {
          assertEquals(own.get(key), made.get(key), key);
        }
      }
      assertEquals(text, DOORLOCK.read(file.getName()));
    } finally {
      file.delete(true, null);
    }
  }

  @Test
  void theShortcutAsksWhichOfSeveralLaunches() throws Exception {
    List<ILaunchConfiguration> both = List.of(launches.newForStLink(), launches.newForStLink());
    var shortcut =
        (ILaunchShortcut)
            Platform.getBundle("dev.kage.ide.ui")
                .loadClass("dev.kage.ide.ui.launch.BoardShortcut")
                .getConstructor()
                .newInstance();
    Ide.post(() -> shortcut.launch(new StructuredSelection(DOORLOCK.project()), "debug"));

    Window choice = Window.titled("Kage Firmware on the Board");
    for (ILaunchConfiguration launch : both) {
      choice.awaitText(launch.getName());
    }
    choice.screenshot("choose-launch");
    choice.finish("Cancel");
    for (ILaunchConfiguration launch : both) {
      launch.delete();
    }
  }

  @Test
  void aNewLaunchNamesTheImageTwice() throws Exception {
    ILaunchConfiguration launch = launches.newForStLink();

    assertEquals("Kage-Debug/doorlock.elf", launch.getAttribute(PROGRAM, ""));
    assertTrue(
        launch.getAttribute(LOAD_LIST, "").contains("\"fPath\":\"Kage-Debug/doorlock.elf\""));
    launch.delete();
  }
}
