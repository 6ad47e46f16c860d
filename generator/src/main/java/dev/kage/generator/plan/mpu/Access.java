package dev.kage.generator.plan.mpu;

/**
 * Who may use a range of data. There is no level at which unprivileged code reads but can't write,
 * because hardened code takes a successful {@code ldrt} as leave to {@code strex}.
 */
public enum Access {
  NONE(0b000),
  PRIVILEGED(0b001),
  OPEN(0b011);

  final int bits;

  Access(int bits) {
    this.bits = bits;
  }
}
