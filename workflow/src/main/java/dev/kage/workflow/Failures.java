package dev.kage.workflow;

import dev.kage.generator.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.stream.Stream;

/** Words an exception for a user, who is never shown a stack trace. */
public final class Failures {
  private Failures() {}

  public static String describe(Exception failure) {
    String message = failure.getMessage();
    if (failure instanceof UncheckedIOException wrapper) {
      return describe(wrapper.getCause());
    }
    if (failure instanceof NoSuchFileException) {
      return message + " does not exist.";
    }
    if (failure instanceof AccessDeniedException) {
      return "Access to " + message + " was denied. Check its permissions.";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return message + " is in the way. Move or remove it.";
    }
    if (failure instanceof Refusal
        || failure instanceof IOException
        || failure instanceof InvalidPathException) {
      return message;
    }
    String place =
        Stream.of(failure.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.kage."))
            .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
            .findFirst()
            .orElse("");
    String cause = failure.getCause() == null ? "" : ", caused by " + failure.getCause();
    return "Kage has a bug: " + failure + place + cause + ". Please report it.";
  }
}
