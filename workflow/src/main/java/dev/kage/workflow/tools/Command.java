package dev.kage.workflow.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.generator.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** One run of a program. No shell sees the words. */
public record Command(List<String> words, Path directory, Map<String, String> environment) {

  public ProcessBuilder builder() {
    var builder = new ProcessBuilder(words).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  /** Runs the program to its end with no input, and returns its status. An interrupt ends it. */
  public int run(OutputStream out, OutputStream err) throws IOException {
    Process process = start(builder().redirectErrorStream(out == err));
    try {
      process.getOutputStream().close();
      CompletableFuture<Void> errors = Pump.start(process.getErrorStream(), err);
      CompletableFuture<Void> output = Pump.start(process.getInputStream(), out);
      int status = process.waitFor();
      errors.join();
      output.join();
      return status;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(words.get(0) + " was interrupted");
    } finally {
      process.destroy();
    }
  }

  private Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException failure) {
      String cause = Objects.requireNonNullElse(failure.getCause(), failure).getMessage();
      throw new Refusal(
          "%s could not be started (%s).".formatted(words.get(0), cause),
          "Install it, and put it on the PATH.");
    }
  }

  /** What the program prints. If it fails, the refusal quotes its complaint. */
  public String output(String remedy) throws IOException {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    if (run(out, err) != 0) {
      throw new Refusal(err.toString(UTF_8).strip() + "\n", remedy);
    }
    return out.toString(UTF_8).strip();
  }
}
