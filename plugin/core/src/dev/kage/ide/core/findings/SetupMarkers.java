package dev.kage.ide.core.findings;

import dev.kage.generator.Generator;
import dev.kage.generator.project.Compiler;
import dev.kage.ide.core.Installation;
import dev.kage.ide.core.KageProject;
import dev.kage.workflow.tools.Tool;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;

/**
 * What the generator has to say about a project. It speaks at times when a dialog would intrude.
 */
public record SetupMarkers(KageProject kage) {
  public static final String TYPE = Installation.ID + ".setup";
  public static final String NO_CLANG =
      "No clang was found, so Kage hardens what the project's GCC compiles. To use clang: "
          + Tool.CLANG.remedy
          + " Then choose it in the project's Kage properties.";

  public void showNotes(List<String> notes) throws IOException, CoreException {
    kage.project().deleteMarkers(TYPE, false, IResource.DEPTH_ZERO);
    for (String note : notes) {
      add(IMarker.SEVERITY_WARNING, note);
    }
    if (kage.enabled()
        && Generator.compiler(kage.folder()).equals(Optional.of(Compiler.GCC))
        && Installation.toolbox().forProject(kage.folder()).find(Tool.CLANG).isEmpty()) {
      add(IMarker.SEVERITY_INFO, NO_CLANG);
    }
  }

  /** Replaces the last failure, if there was one. */
  public void showOutcome(IStatus status) throws CoreException {
    for (IMarker marker : kage.project().findMarkers(TYPE, false, IResource.DEPTH_ZERO)) {
      if (marker.getAttribute(IMarker.SEVERITY, 0) == IMarker.SEVERITY_ERROR) {
        marker.delete();
      }
    }
    if (status.matches(IStatus.ERROR)) {
      add(IMarker.SEVERITY_ERROR, status.getMessage());
    }
  }

  private void add(int severity, String message) throws CoreException {
    kage.project()
        .createMarker(
            TYPE,
            Map.of(IMarker.SEVERITY, severity, IMarker.MESSAGE, message, IMarker.LOCATION, "Kage"));
  }
}
