package dev.kage.ide.tests;

import static dev.kage.ide.tests.Sample.DOORLOCK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.ide.core.findings.Findings;
import dev.kage.ide.core.findings.SetupMarkers;
import dev.kage.ide.core.launch.Launches;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** A second start of the workbench, on the workspace that the first left. */
class RestartTest {
  @Test
  @Order(1)
  void findingsOutliveARestart() throws Exception {
    Ide.settle();

    FindingsTest.only(FindingsTest.GADGET);
    assertEquals("Kage-Debug", DOORLOCK.active());
  }

  @Test
  @Order(2)
  void aWarningCanBeSuppressedWithAReason() throws Exception {
    FindingsTest.fix(FindingsTest.only(FindingsTest.GADGET), "Explain");
    Window help = Window.titled("Kage Rule stitchable-gadget");
    help.awaitText("Make the call direct");
    help.screenshot("rule-scanner");
    help.finish("OK");

    FindingsTest.fix(FindingsTest.only(FindingsTest.GADGET), "Suppress it");
    Window dialog = Window.titled("Suppress stitchable-gadget");
    dialog.type(
        "Why is it harmless in rename_door? Reports will quote your reason.", "Geprüft: a demo");
    dialog.screenshot("suppress");
    dialog.finish("OK");
    DOORLOCK.buildCleanly();

    assertEquals(List.of(), FindingsTest.of(FindingsTest.GADGET));
    assertEquals("Geprüft: a demo", DOORLOCK.kage().ownSettings().suppressions().get(0).reason());
  }

  @Test
  @Order(3)
  void disablingIsRefusedWhileTheBoxIsTicked() throws Exception {
    DOORLOCK.choose("Disable Kage...");
    Window refusal = Window.titled("Disabling Kage");

    assertTrue(refusal.text().contains("Untick it there"));
    refusal.finish("OK");
  }

  @Test
  @Order(4)
  void oneBuildFollowsAChangeThatTheWorkspaceHasNotSeen() throws Exception {
    String step = "<configuration postbuildStep=\"touch followed\" ";
    Files.writeString(
        DOORLOCK.path(".cproject"),
        DOORLOCK.read(".cproject").replaceFirst("<configuration ", step));
    DOORLOCK.buildCleanly();

    assertTrue(Files.exists(DOORLOCK.path("Kage-Debug/followed")));
  }

  @Test
  @Order(5)
  void anUntickDisablesKageAndSaysSo() throws Exception {
    DOORLOCK.saveInCubeMx(DOORLOCK.read("doorlock.ioc").replace(FirstStepsTest.TICK, ""));

    assertEquals(List.of("Debug", "Release"), DOORLOCK.configurations());
    assertFalse(Files.exists(DOORLOCK.path("Kage-Debug")));
    assertEquals(List.of(), new Launches(DOORLOCK.kage()).made());
    assertEquals(List.of(), DOORLOCK.messages(Findings.TYPE));
    assertTrue(DOORLOCK.messages(SetupMarkers.TYPE).toString().contains("not protected now"));
  }
}
