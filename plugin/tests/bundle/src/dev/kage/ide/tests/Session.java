package dev.kage.ide.tests;

import dev.kage.ide.core.launch.Launches;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.cdt.dsf.concurrent.ImmediateDataRequestMonitor;
import org.eclipse.cdt.dsf.gdb.launching.GdbLaunch;
import org.eclipse.cdt.dsf.gdb.service.command.IGDBControl;
import org.eclipse.cdt.dsf.mi.service.command.commands.MICommand;
import org.eclipse.cdt.dsf.mi.service.command.output.MIInfo;
import org.eclipse.cdt.dsf.service.DsfServicesTracker;
import org.eclipse.debug.core.DebugException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.ui.console.TextConsole;
import org.osgi.framework.FrameworkUtil;

/** A sample's QEMU launch: its console, and CDT's GDB if it is being debugged. */
record Session(ILaunch qemu) implements AutoCloseable {
  static Session start(Sample sample, String mode) throws Exception {
    return new Session(new Launches(sample.kage()).forQemu().launch(mode, null));
  }

  static List<ILaunch> running() {
    return Stream.of(DebugPlugin.getDefault().getLaunchManager().getLaunches())
        .filter(launch -> !launch.isTerminated())
        .toList();
  }

  IProcess process() {
    return qemu.getProcesses()[0];
  }

  void type(String line) throws Exception {
    process().getStreamsProxy().write(line + "\n");
  }

  void awaitOutput(String text) throws Exception {
    Ide.await(text, () -> Ide.ask(this::output).contains(text));
  }

  void awaitMain() throws Exception {
    Ide.await("main", () -> gdb("-stack-info-frame").contains("func=\"main\""));
  }

  private String output() {
    var console = (TextConsole) DebugUITools.getConsole(process());
    return console == null ? "" : console.getDocument().get();
  }

  GdbLaunch debugger() {
    return (GdbLaunch)
        running().stream().filter(GdbLaunch.class::isInstance).findAny().orElseThrow();
  }

  /** The answer to a command of GDB's machine interface, or the error. */
  String gdb(String command) throws Exception {
    var answer = new CompletableFuture<String>();
    var session = debugger().getSession();
    session
        .getExecutor()
        .execute(
            () -> {
              var services =
                  new DsfServicesTracker(
                      FrameworkUtil.getBundle(GdbLaunch.class).getBundleContext(), session.getId());
              IGDBControl control = services.getService(IGDBControl.class);
              services.dispose();
              control.queueCommand(
                  new MICommand<>(control.getContext(), command),
                  new ImmediateDataRequestMonitor<MIInfo>() {
                    @Override
                    protected void handleCompleted() {
                      answer.complete(isSuccess() ? getData().toString() : getStatus().toString());
                    }
                  });
            });
    return answer.get(1, TimeUnit.MINUTES);
  }

  /** Ends one launch, and waits until no other is left. */
  static void endAllBy(ILaunch launch) throws Exception {
    for (IProcess process : launch.getProcesses()) {
      try {
        process.terminate();
      } catch (DebugException slow) {
        // The platform gives a process five seconds, which a busy machine can exceed.
        System.out.println(slow.getMessage());
      }
    }
    Ide.await("all launches to end", () -> running().isEmpty());
  }

  @Override
  public void close() throws Exception {
    endAllBy(qemu);
  }
}
