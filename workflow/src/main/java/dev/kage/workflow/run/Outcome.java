package dev.kage.workflow.run;

/** How a run in the emulator ended. */
public sealed interface Outcome {
  /** The program called {@code exit}, or reset the chip, which counts as status 0. */
  record Exited(int status) implements Outcome {}

  /** Kage stopped the program. The description gives kind, task and source line. */
  record Stopped(String description) implements Outcome {}

  /** The processor faulted where it could not take a fault. */
  record LockedUp() implements Outcome {}

  record TimedOut() implements Outcome {}
}
