package dev.kage.ide.core.launch;

import dev.kage.ide.core.Work;
import java.util.function.BooleanSupplier;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.jobs.Job;

/** Repeats a step in the background while a launch lasts, and then tidies up. */
final class Poller extends Job {
  private static final long PERIOD_MILLISECONDS = 250;

  private final BooleanSupplier ended;
  private final Work step;
  private final Work last;

  private Poller(BooleanSupplier ended, Work step, Work last) {
    super("Watching a Kage launch");
    this.ended = ended;
    this.step = step;
    this.last = last;
    setSystem(true);
  }

  static void start(BooleanSupplier ended, Work step, Work last) {
    new Poller(ended, step, last).schedule();
  }

  @Override
  protected IStatus run(IProgressMonitor monitor) {
    if (ended.getAsBoolean()) {
      return last.outcome(monitor);
    }
    schedule(PERIOD_MILLISECONDS);
    return step.outcome(monitor);
  }
}
