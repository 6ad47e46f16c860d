package dev.kage.generator.plan.mpu;

/** A memory type and cache policy: the bits TEX[2:0], S, C and B, which are RASR[21:16]. */
public record Attributes(int bits) {
  public static final Attributes STRONGLY_ORDERED = new Attributes(0b000_000);
  public static final Attributes DEVICE = new Attributes(0b000_101);
  public static final Attributes WRITE_THROUGH = new Attributes(0b000_010);
  public static final Attributes WRITE_BACK = new Attributes(0b001_011);

  public static Attributes ofRasr(int rasr) {
    return new Attributes(rasr >> 16 & 0x3F);
  }

  public String description() {
    int withoutShareable = bits & ~0b100;
    String kind =
        switch (withoutShareable) {
          case 0b000_000 -> "strongly ordered";
          case 0b000_001, 0b010_000 -> "device";
          case 0b000_010 -> "write-through";
          case 0b000_011, 0b001_011 -> "write-back";
          case 0b001_000 -> "not cached";
          default -> "own cache policy";
        };
    return bits != withoutShareable && withoutShareable > 1 ? kind + ", shared" : kind;
  }
}
