package dev.kage.generator.plan.mpu;

import static java.lang.Double.POSITIVE_INFINITY;

import java.util.Set;

/**
 * What a stretch of addresses asks of the MPU: the cost, for each byte, of giving it each kind of
 * access. An infinite cost forbids that access.
 *
 * @param attributes those that will do; any will if this is empty
 */
public record Demand(double open, double privileged, double none, Set<Attributes> attributes) {
  private static final double NEVER = POSITIVE_INFINITY;

  /** Nothing is there, so it only has to stay unexecutable. */
  public static final Demand VOID = new Demand(0, 0, 0, Set.of());

  public static final Demand CLOSED = new Demand(NEVER, 0, 0, Set.of());
  public static final Demand NO_ACCESS = new Demand(NEVER, NEVER, 0, Set.of());

  public static Demand open(Set<Attributes> attributes) {
    return preferablyOpen(NEVER, attributes);
  }

  public static Demand privileged(Set<Attributes> attributes) {
    return new Demand(NEVER, 0, NEVER, attributes);
  }

  /** Stays readable in any case. */
  public static Demand preferablyOpen(double costOfClosing, Set<Attributes> attributes) {
    return new Demand(0, costOfClosing, NEVER, attributes);
  }

  public Demand with(Attributes only) {
    return new Demand(open, privileged, none, Set.of(only));
  }

  double cost(Access access, Attributes given) {
    if (access == Access.NONE) {
      return none;
    }
    if (!attributes.isEmpty() && !attributes.contains(given)) {
      return NEVER;
    }
    return access == Access.OPEN ? open : privileged;
  }
}
