package dev.kage.ide.core;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.kage.workflow.Failures;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;

/** Something that takes time and can fail. Its failure reaches the user as a sentence. */
@FunctionalInterface
public interface Work {
  /** The family of all Kage's jobs that come to an end by themselves. */
  Object FAMILY = Work.class;

  void run(IProgressMonitor monitor) throws IOException, CoreException;

  default IStatus outcome(IProgressMonitor monitor) {
    try {
      run(monitor);
      return Status.OK_STATUS;
    } catch (OperationCanceledException cancelled) {
      return Status.CANCEL_STATUS;
    } catch (CoreException failure) {
      return failure.getStatus();
    } catch (IOException | RuntimeException failure) {
      return Status.error(Failures.describe(failure));
    }
  }

  /** For the platform's callbacks, which may throw only this. */
  default void runOrThrow(IProgressMonitor monitor) throws CoreException {
    IStatus status = outcome(monitor);
    if (status.matches(IStatus.CANCEL)) {
      throw new OperationCanceledException();
    }
    if (!status.isOK()) {
      throw new CoreException(status);
    }
  }

  static Job job(String name, Work work) {
    return new Job(name) {
      @Override
      protected IStatus run(IProgressMonitor monitor) {
        return work.outcome(monitor);
      }

      @Override
      public boolean belongsTo(Object family) {
        return family == FAMILY;
      }
    };
  }

  /**
   * The workflow knows no monitors, but stops its programs when interrupted. It gets a thread of
   * its own, since an interrupt would harm the job manager's.
   */
  static <T> T interruptibly(IProgressMonitor monitor, Callable<T> call) throws CoreException {
    var task = new FutureTask<>(call);
    new Thread(task, "Kage").start();
    try {
      while (!monitor.isCanceled()) {
        try {
          return task.get(100, MILLISECONDS);
        } catch (TimeoutException stillRunning) {
          monitor.worked(0);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      Exception failure = e.getCause() instanceof Exception cause ? cause : e;
      throw new CoreException(Status.error(Failures.describe(failure)));
    }
    task.cancel(true);
    throw new OperationCanceledException();
  }
}
