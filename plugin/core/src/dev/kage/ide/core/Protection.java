package dev.kage.ide.core;

import dev.kage.generator.Generator;
import dev.kage.generator.Refusal;
import dev.kage.generator.change.Changes;
import dev.kage.generator.change.FileChange;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.settings.Setting;
import dev.kage.generator.settings.Settings;
import dev.kage.generator.settings.SettingsFile;
import dev.kage.ide.core.findings.Findings;
import dev.kage.ide.core.findings.SetupMarkers;
import dev.kage.ide.core.launch.Launches;
import dev.kage.ide.core.launch.ViolationWatch;
import dev.kage.workflow.tools.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.core.runtime.SubMonitor;

/**
 * Changes a project, and brings the workspace in line. Nothing of the plugin's goes into the
 * project's files, no nature and no builder, so the project is the same with or without it.
 */
public record Protection(KageProject kage) {
  /** Set once the workspace has been told that Kage is enabled. The menus test it. */
  private static final QualifiedName ADOPTED = new QualifiedName(Installation.ID, "enabled");

  private interface Operation {
    List<String> notes() throws IOException;
  }

  public void enable(Optional<Compiler> compiler, IProgressMonitor monitor) throws CoreException {
    change(() -> Installation.workflow().enable(kage.folder(), compiler).notes(), monitor);
  }

  public Changes previewDisabling() throws IOException {
    if (kage.tick().isPresent()) {
      throw new Refusal(
          "Kage FreeRTOS is ticked in CubeMX, which would enable Kage again.",
          "Untick it there, among the software packs, and Kage disables itself.");
    }
    return Generator.disable(kage.folder());
  }

  public void disable(IProgressMonitor monitor) throws CoreException {
    change(
        () -> {
          previewDisabling().apply();
          return List.of();
        },
        monitor);
  }

  /** Sets keys of Kage/kage.properties. If Kage refuses the result, the file stays as it was. */
  public void configure(Map<String, String> values, IProgressMonitor monitor) throws CoreException {
    change(() -> configure(values), monitor);
  }

  public void toolsChanged(List<Tool> tools) throws IOException {
    if (kage.enabled()) {
      Installation.pinTools(kage.folder(), tools);
    }
  }

  /**
   * Catches up with CubeMX, the command line and the user's edits. Nobody has asked for this, so a
   * failure becomes a marker. For a project without Kage it only reads the .ioc file.
   */
  public void follow(IProgressMonitor monitor) throws CoreException {
    Work following =
        progress -> {
          if (outOfDate() || unseen()) {
            change(() -> outOfDate() ? sync() : List.of(), progress);
          }
          if (kage.enabled()) {
            Installation.pinTools(kage.folder(), List.of());
            ViolationWatch.install();
            new Findings(kage).update();
          }
        };
    IStatus status = following.outcome(monitor);
    if (kage.project().isOpen()) {
      new SetupMarkers(kage).showOutcome(status);
    }
  }

  private boolean outOfDate() throws IOException {
    return kage.enabled() ? Generator.stale(kage.folder()).isPresent() : kage.tick().isPresent();
  }

  /** Whether another program has enabled, synced or disabled Kage. */
  private boolean unseen() throws CoreException {
    IProject project = kage.project();
    return kage.enabled() != (project.getPersistentProperty(ADOPTED) != null)
        || kage.enabled()
            && !project
                .getFile(KageFolder.NAME + "/stamp.txt")
                .isSynchronized(IResource.DEPTH_ZERO);
  }

  private List<String> sync() throws IOException {
    return Installation.workflow().sync(kage.folder()).notes();
  }

  private List<String> configure(Map<String, String> values) throws IOException {
    for (Setting setting : kage.tick().orElse(Settings.NONE).values().keySet()) {
      if (values.containsKey(setting.key())) {
        throw new Refusal(
            "The .ioc file sets " + setting.key() + ".",
            "Change it in CubeMX, among the parameters of Kage FreeRTOS.");
      }
    }
    Path file = KageFolder.of(kage.folder()).settings();
    SettingsFile before = SettingsFile.open(file);
    SettingsFile after = before;
    for (Map.Entry<String, String> value : values.entrySet()) {
      after = after.with(value.getKey(), value.getValue());
    }
    save(file, after);
    try {
      return sync();
    } catch (Refusal refused) {
      save(file, before);
      throw refused;
    }
  }

  private void save(Path file, SettingsFile settings) throws IOException {
    FileChange write = new FileChange.Write(file, settings.bytes(), false);
    new Changes(kage.folder(), List.of(write), List.of(), false).apply();
  }

  /** One workspace operation, so that CDT never builds from half of a change. */
  private void change(Operation operation, IProgressMonitor monitor) throws CoreException {
    Work work =
        progress -> {
          SubMonitor steps = SubMonitor.convert(progress, "Updating " + kage.name(), 3);
          steps.split(1);
          List<String> notes = operation.notes();
          // The files have changed, so it is too late to cancel.
          kage.project().refreshLocal(IResource.DEPTH_INFINITE, null);
          steps.worked(1);
          adoptOrRelease();
          new SetupMarkers(kage).showNotes(notes);
        };
    kage.project().getWorkspace().run(work::runOrThrow, monitor);
  }

  private void adoptOrRelease() throws IOException, CoreException {
    boolean adopted = kage.project().getPersistentProperty(ADOPTED) != null;
    if (kage.enabled()) {
      Installation.pinTools(kage.folder(), List.of());
    }
    if (kage.enabled() && !adopted) {
      new Cdt(kage.project()).activate(kage.currentBuild().name());
      new Launches(kage).create();
    } else if (!kage.enabled() && adopted) {
      new Launches(kage).delete();
      new Findings(kage).clear();
    }
    kage.project().setPersistentProperty(ADOPTED, kage.enabled() ? "true" : null);
  }
}
