package dev.kage.ide.core.findings;

import dev.kage.ide.core.Installation;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Work;
import dev.kage.ide.core.findings.Sarif.Finding;
import java.io.File;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.QualifiedName;

/** The markers for what a project's latest link found. */
public record Findings(KageProject kage) {
  public static final String TYPE = Installation.ID + ".finding";
  public static final String RULE = "rule";
  public static final String HELP = "help";
  public static final String FUNCTION = "function";

  private static final String CDT_PROBLEM = "org.eclipse.cdt.core.problem";

  /**
   * Which file the markers came from. While it stands they stay, and move with the user's edits.
   */
  private static final QualifiedName SHOWN = new QualifiedName(Installation.ID, "findings");

  public void update() throws IOException, CoreException {
    Optional<File> sarif =
        kage.protectedBuilds().stream()
            .map(build -> build.image().resolveSibling("kage.sarif").toFile())
            .filter(File::exists)
            .max(Comparator.comparingLong(File::lastModified));
    String version = sarif.map(file -> file.lastModified() + " " + file).orElse(null);
    if (!Objects.equals(version, kage.project().getPersistentProperty(SHOWN))) {
      List<Finding> findings = sarif.isPresent() ? Sarif.read(sarif.get().toPath()) : List.of();
      Work replacing = monitor -> replace(findings, version);
      kage.project()
          .getWorkspace()
          .run(replacing::runOrThrow, kage.project(), IWorkspace.AVOID_UPDATE, null);
    }
  }

  public void clear() throws CoreException {
    kage.project().deleteMarkers(TYPE, false, IResource.DEPTH_INFINITE);
    kage.project().setPersistentProperty(SHOWN, null);
  }

  private void replace(List<Finding> findings, String version) throws IOException, CoreException {
    clear();
    for (Finding finding : findings) {
      mark(finding);
    }
    // CDT's error parser has read the same findings in the console.
    for (IMarker copy : kage.project().findMarkers(CDT_PROBLEM, true, IResource.DEPTH_INFINITE)) {
      String message = copy.getAttribute(IMarker.MESSAGE, "");
      if (findings.stream().anyMatch(finding -> message.contains(finding.message()))) {
        copy.delete();
      }
    }
    kage.project().setPersistentProperty(SHOWN, version);
  }

  private void mark(Finding finding) throws IOException, CoreException {
    Optional<IFile> source =
        finding.line() > 0 && finding.file().isPresent()
            ? kage.fileAt(finding.file().get())
            : Optional.empty();
    IMarker marker =
        (source.isPresent() ? source.get() : kage.project())
            .createMarker(
                TYPE,
                Map.of(
                    IMarker.SEVERITY,
                    finding.error() ? IMarker.SEVERITY_ERROR : IMarker.SEVERITY_WARNING,
                    IMarker.MESSAGE,
                    finding.message() + " [" + finding.rule() + "]",
                    RULE,
                    finding.rule(),
                    HELP,
                    finding.help(),
                    FUNCTION,
                    finding.function()));
    if (source.isPresent()) {
      marker.setAttribute(IMarker.LINE_NUMBER, finding.line());
    } else if (finding.file().isPresent()) {
      String line = finding.line() > 0 ? ":" + finding.line() : "";
      marker.setAttribute(IMarker.LOCATION, finding.file().get().getFileName() + line);
    }
  }
}
