package dev.kage.ide.core.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.generator.Refusal;
import dev.kage.generator.project.Build;
import dev.kage.ide.core.Cdt;
import dev.kage.ide.core.Installation;
import dev.kage.ide.core.KageProject;
import dev.kage.ide.core.Work;
import dev.kage.workflow.tools.Tool;
import dev.kage.workflow.tools.Toolbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.core.model.LaunchConfigurationDelegate;

/** Runs {@code kage run} with its console in the IDE's. To debug, CDT's GDB then connects to it. */
public final class QemuLaunch extends LaunchConfigurationDelegate {
  private static final Pattern LISTENING = Pattern.compile("waiting for GDB on (.+):(\\d+)\\R");

  @Override
  public void launch(
      ILaunchConfiguration configuration, String mode, ILaunch launch, IProgressMonitor monitor)
      throws CoreException {
    KageProject kage = projectOf(configuration);
    Work starting =
        progress -> start(kage, mode.equals(ILaunchManager.DEBUG_MODE), launch, progress);
    starting.runOrThrow(monitor);
  }

  @Override
  protected IProject[] getBuildOrder(ILaunchConfiguration configuration, String mode)
      throws CoreException {
    return new IProject[] {projectOf(configuration).project()};
  }

  private static KageProject projectOf(ILaunchConfiguration configuration) throws CoreException {
    String name = configuration.getAttribute(Keys.PROJECT, "");
    return KageProject.all().stream()
        .filter(kage -> kage.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new CoreException(
                    Status.error(
                        "No open project is called '"
                            + name
                            + "'. Choose one in the launch's settings.")));
  }

  private static void start(
      KageProject kage, boolean debug, ILaunch launch, IProgressMonitor monitor)
      throws IOException, CoreException {
    Build build = builtImage(kage);
    Toolbox toolbox = Installation.toolbox().forProject(kage.folder());
    var words = new ArrayList<>(List.of(Toolbox.java() + "", "-Dkage.home=" + toolbox.home()));
    words.addAll(List.of("-cp", toolbox.home().resolve("kage.jar") + "", "dev.kage.cli.Kage"));
    words.addAll(List.of("run", build.image() + ""));
    if (debug) {
      words.add("--gdb=0");
    }
    Process qemu = toolbox.command(kage.folder(), words).builder().start();
    try {
      Matcher address = debug ? Work.interruptibly(monitor, () -> awaitListening(qemu)) : null;
      launch.setAttribute(DebugPlugin.ATTR_CONSOLE_ENCODING, UTF_8.name());
      DebugPlugin.newProcess(launch, qemu, build.name() + "/" + build.image().getFileName());
      if (debug) {
        Path gdb = toolbox.require(Tool.GDB);
        ILaunchConfigurationWorkingCopy session =
            new Launches(kage).blank(Keys.JTAG_TYPE, kage.name() + " in GDB");
        session.setAttribute(ILaunchManager.ATTR_PRIVATE, true);
        new GdbLaunch(kage, session)
            .throughQemu(address.group(1), Integer.parseInt(address.group(2)), gdb)
            .load(build);
        endTogether(launch, session.launch(ILaunchManager.DEBUG_MODE, monitor));
      }
    } catch (IOException | CoreException | RuntimeException failure) {
      qemu.destroy();
      throw failure;
    }
  }

  /** The launch builds the active configuration, so any other image could be an old one. */
  private static Build builtImage(KageProject kage) throws IOException, CoreException {
    Build build = kage.currentBuild();
    var cdt = new Cdt(kage.project());
    String active = cdt.activeConfiguration().orElse("");
    if (cdt.idOf(build.name()).isPresent() && !active.equals(build.name())) {
      throw new Refusal(
          "The active configuration, " + active + ", is not protected.",
          "Choose " + build.name() + " under Build Configurations > Set Active.");
    }
    if (!Files.exists(build.image())) {
      throw new Refusal(
          build.name() + " has no image.", "Build it, and mend the errors in the Problems view.");
    }
    return build;
  }

  /** Reads no further than that line, since the rest is the console's. */
  private static Matcher awaitListening(Process qemu) throws IOException {
    var text = new ByteArrayOutputStream();
    InputStream messages = qemu.getErrorStream();
    for (int next = messages.read(); next >= 0; next = messages.read()) {
      text.write(next);
      Matcher address = LISTENING.matcher(text.toString(UTF_8));
      if (next == '\n' && address.find()) {
        return address;
      }
    }
    throw new IOException(text.toString(UTF_8).replace("kage: error: ", "").strip());
  }

  private static void endTogether(ILaunch qemu, ILaunch gdb) {
    Poller.start(
        () -> qemu.isTerminated() || gdb.isTerminated(),
        monitor -> {},
        monitor -> {
          // CDT leaves the end of a whole launch to its user interface, which may be absent.
          for (IProcess process : gdb.getProcesses()) {
            process.terminate();
          }
          qemu.terminate();
        });
  }
}
