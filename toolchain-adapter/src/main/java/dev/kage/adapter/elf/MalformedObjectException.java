package dev.kage.adapter.elf;

/** An object file or archive that can't be read. The message says what is wrong with it. */
public final class MalformedObjectException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MalformedObjectException(String message) {
    super(message);
  }
}
