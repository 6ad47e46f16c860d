package dev.kage.ide.tests;

import static dev.kage.ide.tests.Sample.APP;
import static dev.kage.ide.tests.Sample.DOORLOCK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.ide.core.Cdt;
import dev.kage.ide.core.launch.ViolationWatch;
import java.util.List;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.text.ITextSelection;
import org.junit.jupiter.api.Test;

/** The QEMU launch, through CDT's GDB hardware debugging. */
class DebugTest {
  @Test
  void stopsAtMainAndThenAtAViolation() throws Exception {
    try (Session session = Session.start(DOORLOCK, "debug")) {
      session.awaitMain();

      session.gdb("-exec-continue");
      session.awaitOutput("door lock:");
      session.type("name " + "41".repeat(20));
      Window prompt = Window.titled("Kage Stopped the Firmware");

      int line = DOORLOCK.lineOf(APP, "door.on_rename(door.name)");
      assertTrue(
          prompt
              .text()
              .contains("bad_call in task \"console\" at rename_door (" + APP + ":" + line),
          prompt.text());
      IMarker marker = DOORLOCK.markers(ViolationWatch.MARKER).get(0);
      assertEquals(line, marker.getAttribute(IMarker.LINE_NUMBER));
      var cursor =
          (ITextSelection)
              Ide.ask(
                  () ->
                      Ide.page().getActiveEditor().getSite().getSelectionProvider().getSelection());
      assertEquals(line, cursor.getStartLine() + 1);
      Ide.act(() -> prompt.shell().setLocation(540, 330));
      Window.main().screenshot("violation");
      prompt.finish("OK");
      String frames = session.gdb("-stack-list-frames");

      Session.endAllBy(session.qemu());
      Ide.await("the marker to go", () -> DOORLOCK.markers(ViolationWatch.MARKER).isEmpty());
      assertTrue(frames.contains("func=\"rename_door\""), frames);
    }
  }

  @Test
  void qemuEndsWithTheDebugger() throws Exception {
    try (Session session = Session.start(DOORLOCK, "debug")) {
      session.awaitMain();
      Session.endAllBy(session.debugger());
    }
  }

  @Test
  void refusesWhileAStockConfigurationIsActive() throws Exception {
    new Cdt(DOORLOCK.project()).activate("Debug");
    try {
      var refusal = assertThrows(CoreException.class, () -> Session.start(DOORLOCK, "run"));
      assertTrue(refusal.getMessage().contains("Debug, is not protected"), refusal.getMessage());
      assertEquals(List.of(), Session.running());
    } finally {
      new Cdt(DOORLOCK.project()).activate("Kage-Debug");
    }
  }
}
