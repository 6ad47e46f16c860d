package dev.kage.workflow.build;

import dev.kage.workflow.tools.Command;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs a build's commands. Each method returns whether they succeeded.
 *
 * @param base gives the directory and the environment
 */
record Runner(Command base, BuildOptions options, PrintStream log) {

  boolean run(List<String> words) throws IOException {
    return run(words, log);
  }

  /** Prints the messages in one piece at the end, so that those of two jobs don't mingle. */
  boolean runBuffered(List<String> words) throws IOException {
    var messages = new ByteArrayOutputStream();
    boolean done = run(words, new PrintStream(messages));
    messages.writeTo(log);
    return done;
  }

  /** After a failure, the running jobs finish and no other starts. */
  boolean inParallel(List<Callable<Boolean>> jobs) throws IOException {
    var going = new AtomicBoolean(true);
    ExecutorService pool = Executors.newFixedThreadPool(options.jobs());
    try {
      List<Callable<Boolean>> guarded =
          jobs.stream()
              .<Callable<Boolean>>map(
                  job -> () -> going.get() && (job.call() || going.getAndSet(false)))
              .toList();
      for (Future<Boolean> result : pool.invokeAll(guarded)) {
        result.get();
      }
      return going.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The build was interrupted.");
    } finally {
      pool.shutdownNow();
    }
  }

  private boolean run(List<String> words, PrintStream messages) throws IOException {
    if (options.verbose()) {
      messages.println(String.join(" ", words));
    }
    return new Command(words, base.directory(), base.environment()).run(messages, messages) == 0;
  }
}
