package dev.kage.ide.tests;

import static dev.kage.ide.tests.Sample.APP;
import static dev.kage.ide.tests.Sample.DOORLOCK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.ide.core.findings.Findings;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.resources.IMarker;
import org.eclipse.ui.IMarkerResolution;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.views.markers.MarkerViewUtil;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Findings in the Problems view, and their quick fixes. */
class FindingsTest {
  /** What the sample's function pointer earns it. */
  static final String GADGET = "stitchable-gadget";

  private static final String ANCHOR = "  door.on_rename = announce;\n";
  private static final String MSR = "  __asm volatile(\"msr control, %0\" : : \"r\"(0));\n";

  @Test
  @Order(1)
  void aForbiddenInstructionIsMarkedOnItsLine() throws Exception {
    DOORLOCK.replace(APP, ANCHOR, ANCHOR + MSR);
    DOORLOCK.build();

    IMarker marker = only("privileged-instruction");
    assertEquals(DOORLOCK.project().getFile(APP), marker.getResource());
    assertEquals(IMarker.SEVERITY_ERROR, marker.getAttribute(IMarker.SEVERITY));
    assertFalse(Files.exists(DOORLOCK.path("Kage-Debug/doorlock.elf")));
    Ide.act(() -> IDE.openEditor(Ide.page(), marker));
    awaitInProblems(
        marker, "|app.c|/doorlock/Core/Src|line " + DOORLOCK.lineOf(APP, MSR) + "|Kage Finding");
    Window.main().screenshot("problems");

    fix(marker, "Explain the rule privileged-instruction");
    Window help = Window.titled("Kage Rule privileged-instruction");
    help.screenshot("rule");
    help.finish("OK");

    fix(marker, "Review the trusted files");
    Window.titled("Properties for doorlock").finish("Cancel");
  }

  @Test
  @Order(2)
  void theMarkerGoesWhenTheLineDoes() throws Exception {
    DOORLOCK.replace(APP, MSR, "");
    DOORLOCK.buildCleanly();

    Ide.act(() -> Ide.page().showView(IPageLayout.ID_PROBLEM_VIEW));
    Ide.await("the row to go", () -> !Window.main().text().contains("[privileged-instruction]"));
    assertTrue(Files.exists(DOORLOCK.path("Kage-Debug/doorlock.elf")));
  }

  @Test
  @Order(3)
  void aWarningOutlivesABuildWithNothingToDo() throws Exception {
    var linked = Files.getLastModifiedTime(DOORLOCK.path("Kage-Debug/doorlock.elf"));
    DOORLOCK.build();

    assertEquals(linked, Files.getLastModifiedTime(DOORLOCK.path("Kage-Debug/doorlock.elf")));
    assertEquals("rename_door", only(GADGET).getAttribute(Findings.FUNCTION));
    assertEquals(DOORLOCK.project().getFile(APP), only(GADGET).getResource());
  }

  /** The one finding of a rule, of which CDT's error parser has left no copy. */
  static IMarker only(String rule) throws Exception {
    List<IMarker> found = of(rule);
    assertEquals(1, found.size(), DOORLOCK.messages(IMarker.PROBLEM).toString());
    assertEquals(Findings.TYPE, found.get(0).getType());
    return found.get(0);
  }

  static List<IMarker> of(String rule) throws Exception {
    return DOORLOCK.markers(IMarker.PROBLEM).stream()
        .filter(marker -> marker.getAttribute(IMarker.MESSAGE, "").endsWith("[" + rule + "]"))
        .toList();
  }

  static void fix(IMarker marker, String label) {
    IMarkerResolution fix =
        Stream.of(Ide.ask(() -> IDE.getMarkerHelpRegistry().getResolutions(marker)))
            .filter(candidate -> candidate.getLabel().startsWith(label))
            .findAny()
            .orElseThrow();
    Ide.post(() -> fix.run(marker));
  }

  private static void awaitInProblems(IMarker marker, String cells) throws Exception {
    String row = marker.getAttribute(IMarker.MESSAGE) + cells;
    Ide.await(
        row,
        () -> {
          Ide.act(() -> MarkerViewUtil.showMarker(Ide.page(), marker, true));
          return Window.main().text().contains(row);
        });
  }
}
