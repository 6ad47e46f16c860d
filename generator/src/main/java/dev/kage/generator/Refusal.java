package dev.kage.generator;

/** A project that Kage can't protect as it stands. The message gives the cause, then the remedy. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Both arguments are whole sentences. */
  public Refusal(String cause, String remedy) {
    super(cause + " " + remedy);
  }
}
