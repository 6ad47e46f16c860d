package dev.kage.workflow.tools;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;

/** Copies a stream as it arrives, on a thread that does not keep the JVM alive. */
public final class Pump {
  private Pump() {}

  /** The result completes when the input ends or either side is closed. */
  public static CompletableFuture<Void> start(InputStream from, OutputStream to) {
    var done = new CompletableFuture<Void>();
    var thread = new Thread(() -> copy(from, to, done), "kage-pump");
    thread.setDaemon(true);
    thread.start();
    return done;
  }

  private static void copy(InputStream from, OutputStream to, CompletableFuture<Void> done) {
    var buffer = new byte[8192];
    try {
      for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
        to.write(buffer, 0, count);
        to.flush();
      }
    } catch (IOException closed) {
      // The program has ended, and its exit status says how.
    }
    done.complete(null);
  }
}
