package dev.kage.ide.core.launch;

import dev.kage.generator.flavour.KageFolder;
import dev.kage.ide.core.Installation;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Work;
import dev.kage.workflow.run.Image;
import dev.kage.workflow.run.Violation;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchListener;
import org.eclipse.debug.core.IStatusHandler;

/**
 * Marks the line of a violation while the debugger stands at it. GDB hands over the core's record
 * in a file, which works with every probe and needs nothing of CDT's or ST's debuggers.
 */
public final class ViolationWatch implements ILaunchListener {
  public static final String MARKER = Installation.ID + ".violation";

  /** The code of the status whose handler shows the marker, if there is a workbench. */
  private static final int SHOW = 1;

  private static final ViolationWatch INSTANCE = new ViolationWatch();
  private static final String RECORD = "violation.bin";

  /** A record starts with "KAGE". GDB's dump takes no path with a space in it. */
  private static final String SCRIPT =
      """
      source %1$s/%3$s/kage.gdb
      define hookpost-kage-violation
        if *(unsigned*)&kage_record == 0x4547414b
          cd %2$s
          dump binary memory %4$s (char*)&kage_record (char*)&kage_record+%5$d
          cd %1$s
        end
      end
      """;

  private ViolationWatch() {}

  public static void install() {
    DebugPlugin.getDefault().getLaunchManager().addLaunchListener(INSTANCE);
  }

  /** The GDB command with which a launch loads Kage's script and takes part in this. */
  static String command(KageProject kage) throws IOException {
    install();
    return "source " + forGdb(writeScript(kage));
  }

  @Override
  public void launchAdded(ILaunch launch) {
    Work starting = monitor -> watch(launch, launch.getLaunchConfiguration());
    IStatus status = starting.outcome(null);
    if (!status.isOK()) {
      ILog.of(ViolationWatch.class).log(status);
    }
  }

  @Override
  public void launchChanged(ILaunch launch) {}

  @Override
  public void launchRemoved(ILaunch launch) {}

  private static void watch(ILaunch launch, ILaunchConfiguration settings)
      throws IOException, CoreException {
    if (settings == null
        || !settings.hasAttribute(Keys.ORIGIN)
        || !settings.hasAttribute(Keys.PROGRAM)) {
      return;
    }
    for (KageProject kage : KageProject.all()) {
      if (kage.name().equals(settings.getAttribute(Keys.PROJECT, ""))) {
        Path record = writeScript(kage).resolveSibling(RECORD);
        Path image = kage.folder().resolve(settings.getAttribute(Keys.PROGRAM, ""));
        Files.deleteIfExists(record);
        Poller.start(
            () -> launch.isTerminated() || removed(launch),
            monitor -> collect(kage, record, image),
            monitor -> unmark(kage));
      }
    }
  }

  private static boolean removed(ILaunch launch) {
    return !DebugPlugin.getDefault().getLaunchManager().isRegistered(launch);
  }

  private static void collect(KageProject kage, Path record, Path program)
      throws IOException, CoreException {
    if (record.toFile().length() != Violation.BYTES) {
      return;
    }
    Violation violation = Violation.of(Files.readAllBytes(record));
    Files.delete(record);
    IMarker marker = mark(kage, violation, Installation.workflow().open(kage.folder(), program));
    var status = new Status(IStatus.INFO, Installation.ID, SHOW, "", null);
    IStatusHandler handler = DebugPlugin.getDefault().getStatusHandler(status);
    if (handler != null) {
      handler.handleStatus(status, marker);
    }
  }

  private static IMarker mark(KageProject kage, Violation violation, Image image)
      throws IOException, CoreException {
    unmark(kage);
    Optional<Image.SourceLine> line = image.line(violation.pc());
    Optional<IFile> file = line.isPresent() ? kage.fileAt(line.get().file()) : Optional.empty();
    String message = "Violation: " + violation.describe(image);
    IMarker marker =
        (file.isPresent() ? file.get() : kage.project())
            .createMarker(
                MARKER, Map.of(IMarker.SEVERITY, IMarker.SEVERITY_ERROR, IMarker.MESSAGE, message));
    if (file.isPresent()) {
      marker.setAttribute(IMarker.LINE_NUMBER, line.get().number());
    }
    return marker;
  }

  private static void unmark(KageProject kage) throws CoreException {
    if (kage.project().isOpen()) {
      kage.project().deleteMarkers(MARKER, false, IResource.DEPTH_INFINITE);
    }
  }

  private static Path writeScript(KageProject kage) throws IOException {
    Path folder = kage.project().getWorkingLocation(Installation.ID).toFile().toPath();
    String script =
        SCRIPT.formatted(
            forGdb(kage.folder()), forGdb(folder), KageFolder.TOOLS, RECORD, Violation.BYTES);
    // GDB hands a path's bytes to the system, which on Windows doesn't read them as UTF-8.
    return Files.write(
        folder.resolve("launch.gdb"), script.getBytes(System.getProperty("native.encoding")));
  }

  private static String forGdb(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }
}
