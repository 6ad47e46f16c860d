package dev.kage.adapter.program;

import dev.kage.adapter.elf.Section;

/** Something that can't be made safe, with what the user can do about it. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The stable name of the kind of refusal. */
  public final String rule;

  /** Null if no single place is to blame. */
  public final transient Place place;

  public Refusal(String rule, Place place, String cause, String remedy) {
    super(cause + ". " + remedy + ".", null, false, false);
    this.rule = rule;
    this.place = place;
  }

  public static Refusal badInput(String file, String cause) {
    return new Refusal(
        "bad-input", null, "Kage can't read " + file + ": " + cause, "Rebuild or replace it");
  }

  public static Refusal unsupported(Section section, int offset, String cause) {
    return new Refusal(
        "unsupported-code",
        new Place(section, offset),
        cause,
        "Write this in C, or add its source to the trusted files in Kage/kage.properties");
  }
}
