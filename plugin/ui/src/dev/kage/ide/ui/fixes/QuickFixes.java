package dev.kage.ide.ui.fixes;

import dev.kage.generator.project.ProjectFiles;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Protection;
import dev.kage.ide.core.findings.Findings;
import dev.kage.ide.ui.Ui;
import dev.kage.ide.ui.settings.SettingsPage;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.ui.IMarkerResolution;
import org.eclipse.ui.IMarkerResolutionGenerator2;

/** A finding's help, and a way to suppress a warning. No click makes an error go away. */
public final class QuickFixes implements IMarkerResolutionGenerator2 {
  private static final String HARDENER_HELP =
      "The hardener can't make this code safe, so the link leaves no image. This can't be"
          + " suppressed.";

  private record Fix(String getLabel, Consumer<IMarker> action) implements IMarkerResolution {
    @Override
    public void run(IMarker marker) {
      action.accept(marker);
    }
  }

  @Override
  public boolean hasResolutions(IMarker marker) {
    return true;
  }

  @Override
  public IMarkerResolution[] getResolutions(IMarker marker) {
    var fixes = new ArrayList<IMarkerResolution>();
    String rule = marker.getAttribute(Findings.RULE, "");
    fixes.add(new Fix("Explain the rule " + rule, QuickFixes::explain));
    if (marker.getAttribute(IMarker.SEVERITY, 0) == IMarker.SEVERITY_WARNING) {
      Optional.of(marker.getAttribute(Findings.FUNCTION, ""))
          .filter(function -> !function.isEmpty())
          .or(() -> source(marker))
          .ifPresent(
              where ->
                  fixes.add(
                      new Fix(
                          "Suppress it in " + where + ", with a reason...",
                          m -> suppress(m, rule, where))));
    }
    if (rule.equals("privileged-instruction")) {
      fixes.add(new Fix("Review the trusted files...", m -> SettingsPage.open(projectOf(m))));
    }
    return fixes.toArray(IMarkerResolution[]::new);
  }

  private static KageProject projectOf(IMarker marker) {
    return new KageProject(marker.getResource().getProject());
  }

  private static Optional<String> source(IMarker marker) {
    return marker.getResource() instanceof IFile file
        ? Optional.of(
            ProjectFiles.relative(projectOf(marker).folder(), file.getLocation().toPath()))
        : Optional.empty();
  }

  private static void explain(IMarker marker) {
    String help = marker.getAttribute(Findings.HELP, "");
    String refusal = marker.getAttribute(IMarker.MESSAGE, "") + "\n\n" + HARDENER_HELP;
    MessageDialog.openInformation(
        Ui.shell(),
        "Kage Rule " + marker.getAttribute(Findings.RULE, ""),
        Ui.literal(help.isEmpty() ? refusal : help));
  }

  private static void suppress(IMarker marker, String rule, String where) {
    var dialog =
        new InputDialog(
            Ui.shell(),
            "Suppress " + rule,
            "Why is it harmless in " + where + "? Reports will quote your reason.",
            "",
            reason -> reason.isBlank() ? "" : null);
    if (dialog.open() == Window.OK) {
      var setting = Map.of("suppress." + rule + "." + where, dialog.getValue());
      var protection = new Protection(projectOf(marker));
      Ui.start("Suppressing " + rule, monitor -> protection.configure(setting, monitor));
    }
  }
}
