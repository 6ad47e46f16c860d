package dev.kage.ide.tests;

import static dev.kage.ide.tests.Sample.DOORLOCK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.ide.core.Installation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.IPath;
import org.eclipse.swt.custom.CTabFolder;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** From importing the sample to running it protected. */
class FirstStepsTest {
  static final String TICK = "Kage.Kage-FreeRTOS.0.1.0.SecurityJjKageOoFreeRTOS_Checked=true\n";

  @Test
  @Order(1)
  void aProjectWithoutKageIsUntouched() throws Exception {
    Path file = Path.of(System.getProperty("kage.sample"), ".project");
    DOORLOCK
        .project()
        .create(
            DOORLOCK.project().getWorkspace().loadProjectDescription(IPath.fromPath(file)), null);
    Map<String, Long> before = DOORLOCK.files();
    DOORLOCK.project().open(null);
    DOORLOCK.saveInCubeMx(DOORLOCK.read("doorlock.ioc"));

    assertEquals(before, DOORLOCK.files());
    assertEquals("Debug", DOORLOCK.active());
    assertEquals(List.of(), DOORLOCK.messages(IMarker.PROBLEM));
  }

  @Test
  @Order(2)
  void aTickFromASeparateCubeMxMakesKageActive() throws Exception {
    DOORLOCK.saveInCubeMx(DOORLOCK.read("doorlock.ioc") + TICK);

    assertEquals(
        List.of("Debug", "Release", "Kage-Debug", "Kage-Release"), DOORLOCK.configurations());
    assertEquals("Kage-Debug", DOORLOCK.active());
  }

  @Test
  @Order(3)
  void buildsAProtectedImageWithTheBundledClang() throws Exception {
    DOORLOCK.buildCleanly();

    assertTrue(Installation.workflow().scan(DOORLOCK.path("Kage-Debug/doorlock.elf"), "text"));
    assertTrue(DOORLOCK.read("Kage/local.properties").contains("/tools/bin/starm-clang"));
    byte[] object = Files.readAllBytes(DOORLOCK.path("Kage-Debug/Core/Src/app.o"));
    assertTrue(new String(object, "ISO-8859-1").contains("clang version"));
  }

  @Test
  @Order(4)
  void theImageRuns() throws Exception {
    try (Session session = Session.start(DOORLOCK, "run")) {
      session.type("key 5ec2e70badc0ffee");
      session.awaitOutput("THE DOOR IS OPEN");
      Ide.await("the exit", session.qemu()::isTerminated);
      assertEquals(0, session.process().getExitValue());
    }
  }

  @Test
  @Order(5)
  void theViewReportsOnTheImage() throws Exception {
    DOORLOCK.choose("Show Memory Map and Costs");
    Window.main().awaitText("Kage-Debug on STM32L475");
    var view = Ide.ask(() -> Ide.page().findView("dev.kage.ide.view"));

    String shown = Window.main().text();
    for (String row :
        List.of(
            "verified by the scanner",
            "|.kage.shadow|shadow stacks",
            "\nconsole|",
            "Shadow stacks|",
            "Kage/middleware/core/",
            "Reachable and stitchable|")) {
      assertTrue(shown.contains(row), row + " in " + shown);
    }
    CTabFolder tabs =
        Window.main().all(CTabFolder.class).stream()
            .filter(
                folder ->
                    Ide.ask(
                        () ->
                            folder.getItemCount() > 0
                                && folder.getItem(0).getText().equals("Memory map")))
            .findAny()
            .orElseThrow();
    Ide.act(() -> Ide.page().toggleZoom(Ide.page().getReference(view)));
    for (int tab = 0; tab < Ide.ask(tabs::getItemCount); tab++) {
      int index = tab;
      Ide.act(() -> tabs.setSelection(index));
      Window.main().screenshot("view-" + tab);
    }
    Ide.act(() -> Ide.page().toggleZoom(Ide.page().getReference(view)));
    Ide.act(() -> tabs.setSelection(0));
    Window.main().screenshot("view");
    Ide.act(() -> Ide.page().hideView(view));
  }
}
